# Downloads are cached under data/ and are no outputs, so that a forced rerun needs no network.


rule fetch_dataset:
    """Get and check a dataset's images, trees and prompts, and record their checksums."""
    input:
        lambda w: plan.drafted_trees(w.study, w.dataset),
    output:
        ANY.receipt("{dataset}"),
    log:
        "logs/{study}/fetch/{dataset}.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    resources:
        mem_mb=500,
    params:
        settings=settings,
        state=lambda w: plan.fetch_state(w.study, w.dataset),
        code=code_digest("inputs"),
    message:
        "Fetching and checking {wildcards.dataset} for {wildcards.study}"
    shell:
        "python -m myopia step {params.settings:q} fetch {wildcards.study} {wildcards.dataset}"
        " 2>&1 | tee -i {log:q} >&2"


rule fetch_weights:
    """Download a local model on the submit host, since compute nodes often have no internet."""
    output:
        "results/weights/{model}.txt",
    log:
        "logs/weights/{model}.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    params:
        settings=settings,
        state=lambda w: plan.config.models[w.model].id,
    message:
        "Downloading {wildcards.model}"
    shell:
        "python -m myopia step {params.settings:q} weights {wildcards.model} {output:q}"
        " 2>&1 | tee -i {log:q} >&2"
