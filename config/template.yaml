# See what it would cost:  myopia plan --configfile myopia.yaml
# Run it:                  myopia workflow tables --cores 8 --configfile myopia.yaml

models:                                # only a model that a study names is ever called
  my-model:                            # its name in paths and tables
    id: qwen/qwen3-vl-8b-instruct      # the provider's name; changing it buys new replies
    base_url: https://openrouter.ai/api/v1
    api_key_env: OPENROUTER_API_KEY    # the variable that holds the key, never the key itself
    concurrency: 32                    # changing it reruns nothing
    budget: 5                          # US dollars, over every run of this model
    extra_body: {provider: {require_parameters: true}}  # OpenRouter: stop if no host takes the temperature
    # price: {input: 0.2, output: 0.7} # dollars a million tokens, where the endpoint reports no cost

# datasets:                            # gtsrb, mnist, cifar10 and mscoco need no entry
#   birds: {images: photos/, tree: birds.yaml}

studies:
  mine:
    datasets: [starter-mnist, starter-fashion]  # bundled; or the paper's, or your own
    models: [my-model]
    conditions: [zero_shot, tree]
    limit: 100                         # images for each dataset; raising it buys only the new ones
    # reference: true                  # show the paper's three models beside yours, on its datasets
