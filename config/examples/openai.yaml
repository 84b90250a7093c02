models:
  gpt-4o:
    id: gpt-4o
    base_url: https://api.openai.com/v1
    api_key_env: OPENAI_API_KEY
    concurrency: 32
    price: {input: 2.5, output: 10}  # check the current price: the budget rests on it
    budget: 10
    # A reasoning model needs one of these:
    # extra_body: {reasoning_effort: none}
    # max_tokens: 4000

studies:
  openai:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [gpt-4o]
    conditions: [zero_shot, tree]
    limit: 100
    reference: true
