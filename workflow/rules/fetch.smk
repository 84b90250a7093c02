# Downloads are cached under data/ and are no outputs, so that a forced rerun needs no network.


rule fetch_dataset:
    """Get and check a dataset's images, trees and prompts, and record them in a receipt."""
    input:
        unpack(inputs_of("fetch")),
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
        **params_of("fetch"),
        named_inputs=as_options,
    message:
        "Fetching and checking {wildcards.dataset} for {wildcards.study}"
    shell:
        step(
            "fetch --out {output:q} {params.options}",
            "{params.named_inputs:q}",
            CONFIG,
        )


rule fetch_weights:
    """Download a local model on the submit host, since compute nodes often have no internet."""
    input:
        unpack(inputs_of("weights")),
    output:
        weights_note("{model}"),
    log:
        "logs/weights/{model}.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    params:
        **params_of("weights"),
    message:
        "Downloading {wildcards.model}"
    shell:
        step("weights --out {output:q}", CONFIG)
