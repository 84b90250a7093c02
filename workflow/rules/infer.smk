# The only rules that ask a model. Each replays the journal first, so rerunning one is free.


rule infer:
    """One condition of one model on one dataset, or a shard of it."""
    input:
        receipt=ANY.receipt("{dataset}"),
        shared=lambda w: plan.shared_replies(*job_of(w), w.condition, w.shard),
        weights=weights,
    output:
        ANY.shard("{dataset}", "{model}", "{condition}", "{shard}"),
    log:
        "logs/{study}/infer/{dataset}/{model}/{condition}.{shard}.log",
    conda:
        infer_environment
    threads: local_setting("threads", 4, 1)
    resources:
        **model_slots(),
        mem_mb=local_setting("mem_mb", 8000, 1000),
        runtime=local_setting("runtime", 480, 240),
        gpu=local_setting("gpus", None, None),
    params:
        settings=settings,
        state=lambda w: plan.job_state(*job_of(w), w.condition),
        code=code_digest("inputs"),
    message:
        "Running {wildcards.dataset}/{wildcards.model}/{wildcards.condition} {wildcards.shard}"
    shell:
        "python -m myopia step {params.settings:q} infer {wildcards.study} {wildcards.dataset}"
        " {wildcards.model} {wildcards.condition} {wildcards.shard} 2>&1 | (trap '' INT TERM; tee {log:q}) >&2"


rule draft_tree:
    """Have a model write the tree of a dataset whose config says `tree: {draft: MODEL}`."""
    output:
        drafted_tree("{dataset}"),
    log:
        "logs/draft/{dataset}.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    params:
        settings=settings,
        state=lambda w: plan.draft_state(w.dataset),
        code=code_digest("inputs"),
    message:
        "Drafting a tree for {wildcards.dataset}"
    shell:
        "python -m myopia step {params.settings:q} draft {wildcards.dataset} 2>&1 | tee -i {log:q} >&2"
