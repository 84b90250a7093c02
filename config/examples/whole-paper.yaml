# Every experiment of the paper, with live models. Run `myopia plan` on it first.
# The paper's own three models are retired or retiring, so these ids may need replacing.
models:
  gpt-4o: &openrouter
    id: openai/gpt-4o
    base_url: https://openrouter.ai/api/v1
    api_key_env: OPENROUTER_API_KEY
    concurrency: 32
    budget: 100
  llama:
    <<: *openrouter
    id: meta-llama/llama-3.2-11b-vision-instruct
  qwen-vl:
    <<: *openrouter
    id: qwen/qwen-vl-max

studies:
  live:
    datasets: [gtsrb, mnist, cifar10, mscoco]
    models: [gpt-4o, llama, qwen-vl]  # the CLIP conditions use the paper's model, and need the extra `local`
    conditions:
      [zero_shot, zero_shot_described, cot, prompt_sweep,
       tree, tree_history, tree_described, tree_history_2025, tree_described_2025,
       label_probe, image_probe, global_list_probe, numbered_probe, clip, clip_described, chils]
    temperatures: [0.7, 0]
    reference: true
