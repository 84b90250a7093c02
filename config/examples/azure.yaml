models:
  gpt-mini:
    id: my-gpt-5.4-mini  # the deployment's name, not the model's
    base_url: https://my-resource.openai.azure.com/openai/v1
    api_key_env: AZURE_OPENAI_API_KEY
    # A gateway in front of Azure may want the key in a header of its own, in place of api_key_env:
    # headers: {api-key: AZURE_OPENAI_API_KEY}
    requests_per_minute: 60  # Azure refuses bursts, so set this to the deployment's quota
    price: {input: 0.75, output: 4.5}  # check the current price: the budget rests on it
    budget: 10

studies:
  azure:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [gpt-mini]
    conditions: [zero_shot, tree]
    limit: 100
    reference: true
