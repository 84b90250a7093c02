# The only rules that ask a model. Each replays the journal first, so rerunning one is free.


rule buy:
    """Get all of a study's replies from one endpoint at once, for its shards to find in the journal."""
    input:
        unpack(inputs_of("buy")),
    output:
        ANY.bought("{model}"),
    log:
        "logs/{study}/buy/{model}.log",
    conda:
        str(ENVS / "myopia.yaml")
    resources:
        **model_slots(lambda w: True),
        nodes=1,
        mem_mb=lambda w: needs.machine(w.model).mem_mb,
        runtime=lambda w: needs.machine(w.model).runtime,
    params:
        **params_of("buy"),
    message:
        "Asking {wildcards.model} for {wildcards.study}"
    shell:
        step(
            "buy --receipt {input.receipt:q} --out {output:q}",
            CONFIG,
        )


rule infer:
    """One condition of one model on one dataset, or a shard of it."""
    input:
        unpack(inputs_of("infer")),
    output:
        ANY.shard("{dataset}", "{model}", "{condition}", "{shard}"),
    log:
        "logs/{study}/infer/{dataset}/{model}/{condition}.{shard}.log",
    conda:
        infer_environment
    threads: lambda w: machine(w).threads
    resources:
        **model_slots(lambda w: needs.needs_slot(*job_of(w))),
        nodes=1,
        mem_mb=lambda w: machine(w).mem_mb,
        runtime=lambda w: machine(w).runtime,
        gpu=lambda w: machine(w).gpus,
    params:
        **params_of("infer"),
    message:
        "Running {wildcards.dataset}/{wildcards.model}/{wildcards.condition} {wildcards.shard}"
    shell:
        step(
            "infer --receipt {input.receipt:q} --out {output:q}",
            "--condition {wildcards.condition} --shard {wildcards.shard}",
            CONFIG,
        )


# A model writes a dataset's tree, pool or trait table where its config says `{draft: MODEL}`.
for key in DRAFTS:

    rule:
        name:
            f"draft_{key}"
        input:
            unpack(inputs_of("draft", key)),
        output:
            update(draft_file(key, "{dataset}")),
        log:
            f"logs/draft/{key}/{{dataset}}.log",
        wildcard_constraints:
            dataset="|".join(map(re.escape, plan.drafts(key))) or "(?!)",
        localrule: True
        conda:
            str(ENVS / "myopia.yaml")
        params:
            **params_of("draft", key),
            what=key,
        message:
            "Drafting the {params.what} of {wildcards.dataset}"
        shell:
            step("draft --what {params.what} --out {output:q}", CONFIG)
