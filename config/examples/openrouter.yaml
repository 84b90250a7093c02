models:
  qwen3-vl:
    id: qwen/qwen3-vl-8b-instruct
    base_url: https://openrouter.ai/api/v1
    api_key_env: OPENROUTER_API_KEY
    concurrency: 32
    budget: 5  # OpenRouter reports each reply's cost, so no price is needed
    # Stop if no host takes the temperature. Add `order: [HOST]` to pin one.
    extra_body: {provider: {require_parameters: true, allow_fallbacks: false}}

studies:
  openrouter:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [qwen3-vl]
    conditions: [zero_shot, tree]
    limit: 100
    reference: true
