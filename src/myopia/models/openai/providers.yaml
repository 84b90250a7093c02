# How servers differ. A model gets the first profile whose `hosts` pattern matches its base_url's host, over
# `generic`. Failing that, it gets the one whose `fingerprint` matches its first reply's system_fingerprint,
# or whose `own_field` is in that reply's choice.
# In the config, `provider:` names another profile or overrides single values.
generic:
  hosts: null
  fingerprint: null
  own_field: null
  api_key_env: null            # the variable to read when the config names none
  concurrency: 16
  timeout: 120
  cap_field: max_tokens        # renamed by itself when the server asks for max_completion_tokens
  caps_thinking: true          # false: the cap leaves thinking out, so it gets caps of its own
  max_temperature: 2
  ignores_temperature: 'gemini-(3\.5-flash-lite|3\.[6-9]|[4-9])'   # models that drop it with a 200
  requires_parameters: false   # ask a router for a host that takes every parameter
  top_logprobs: 5              # 0: never ask for logprobs
  plain_sampling: {}           # turns off the samplers of the server or of the checkpoint's generation_config
  one_slot_an_image: false     # an image's requests go one after another, to find it in the slot's cache
  constraint: json_schema      # or structured_outputs, or none
  reports_cost: null           # null: the first reply will tell
  may_shorten_prompts: false
  no_thinking: '{reasoning_effort: none}'
  batch_requests: 50000        # the most in one batch; 0: it has no Batch API like OpenAI's
  batch_megabytes: 190
  batch_line_megabytes: 190    # a larger request goes live
  batch_poll_seconds: 0        # the least time between two looks at a batch
  no_batch_hosts: null         # regions that take no batches of images
  batch_and_live: true         # a model that takes batches answers single requests too
  # Patterns searched in an error's whole body, in this order. The first that matches decides.
  wait: 'openrouter_in_flight_budget|error-code#token-limit|Throttling\.'
  daily_quota: 'PerDay|per.day|\(RPD\)'
  no_money: 'insufficient_quota|balance_exhausted|(spend|usage)_limit_(exceeded|reached)|billing_not_active|Arrearage|credit balance|API usage limits|credits are depleted'
  refused: '"error_type": "refusal"'
  filtered: 'content_filter|content_policy_violation|ResponsibleAIPolicy|invalid_prompt|data_?inspection_?failed|PROHIBITED_CONTENT|IMAGE_SAFETY|"reasons": \['
  cut_off: 'max_tokens or model output limit was reached'
  bad_key: 'invalid_api_key|API.key.(not.valid|invalid)'
  # Patterns searched in an error's own words, under any status.
  wrong_address: 'Unexpected endpoint or method'
  no_images: '(image|vision|multi-?modal) inputs? (is|are) not supported|not support (images|vision|multi-?modal|image input)|that support image input|not a (multi-?modal|vision) model|required for image input|image_url is only supported|unknown variant .image_url|At most 0 image|only supports? text input|Vision add-on is not loaded'
  too_small: '(image|height|width|pixel|resolution).{0,80}(too.small|(must|should) be (larger than|greater than|at least))|too.small.{0,40}image'
  no_logprobs: '(not allowed|not support|unsupported).{0,40}logprobs|logprobs.{0,40}(not (allowed|supported|available|enabled)|unsupported)'
  unnamed_parameter: 'No endpoints found that can handle the requested parameters'

openai:
  hosts: '([a-z0-9-]+\.)?api\.openai\.com'
  api_key_env: OPENAI_API_KEY
  top_logprobs: 20
  reports_cost: false

azure:
  hosts: '.*\.azure\.(com|us|cn)|.*\.azure-api\.net'
  batch_and_live: false        # batches need a deployment of their own
  batch_poll_seconds: 60
  reports_cost: false

openrouter:
  hosts: 'openrouter\.ai'
  api_key_env: OPENROUTER_API_KEY
  batch_requests: 0
  requires_parameters: true
  reports_cost: true
  no_thinking: '{reasoning: {effort: none}}'

dashscope:
  hosts: '([a-z0-9-]+\.)?dashscope(-intl|-us)?\.aliyuncs\.com|[a-z0-9-]+\.[a-z0-9-]+\.maas\.aliyuncs\.com'
  api_key_env: DASHSCOPE_API_KEY
  batch_line_megabytes: 1      # its pages have said both 1 and 6
  batch_poll_seconds: 60
  no_batch_hosts: '.*dashscope-(intl|us)\..*|.+\.dashscope\..*|[^.]+\.(?!cn-beijing\.)[^.]+\.maas\..*'
  caps_thinking: false
  max_temperature: 1.99
  constraint: none
  reports_cost: false
  no_thinking: '{enable_thinking: false}'
  wait: 'insufficient_quota|Throttling\.'   # its limit on tokens a minute uses OpenAI's billing words

gemini:
  hosts: 'generativelanguage\.googleapis\.com'
  api_key_env: GEMINI_API_KEY
  batch_requests: 0
  top_logprobs: 0
  reports_cost: false

anthropic:
  hosts: 'api\.anthropic\.com'
  api_key_env: ANTHROPIC_API_KEY
  batch_requests: 0
  max_temperature: 1
  top_logprobs: 0
  constraint: none
  reports_cost: false

ollama:
  hosts: '.*:11434'
  fingerprint: fp_ollama
  concurrency: 1
  one_slot_an_image: true
  timeout: 600
  top_logprobs: 20
  reports_cost: false
  may_shorten_prompts: true

ollama-cloud:
  hosts: 'ollama\.com'

vllm:
  fingerprint: 'vllm-.+'
  top_logprobs: 20
  plain_sampling: {top_k: -1, top_p: 1, min_p: 0, repetition_penalty: 1}
  constraint: structured_outputs
  reports_cost: false
  no_thinking: '{chat_template_kwargs: {enable_thinking: false}}'

sglang:
  own_field: matched_stop
  top_logprobs: 20
  plain_sampling: {top_k: -1, top_p: 1, min_p: 0, repetition_penalty: 1}
  reports_cost: false

lmstudio:
  concurrency: 2
  timeout: 600
  reports_cost: false

llama.cpp:
  fingerprint: 'b\d+-\w+'
  concurrency: 4
  one_slot_an_image: true
  timeout: 600
  top_logprobs: 1000
  plain_sampling: {top_k: 0, top_p: 1, min_p: 0}
  reports_cost: false
