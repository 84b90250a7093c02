models:
  gpt-mini:
    id: gpt-5.4-mini
    base_url: https://api.openai.com/v1
    api_key_env: OPENAI_API_KEY
    concurrency: 32
    price: {input: 0.75, output: 4.5}  # check the current price: the budget rests on it
    budget: 10
    extra_body: {reasoning_effort: none}
    # The newest models reject `none`, and always think. Give those room for it, and run `myopia plan` again:
    # extra_body: {reasoning_effort: low}
    # max_tokens: 4000

studies:
  openai:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [gpt-mini]
    conditions: [zero_shot, tree]
    limit: 100
    reference: true
