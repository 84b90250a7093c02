rule merge:
    """A dataset's shards, and the paper's own rows if the study shows them, as two long tables."""
    input:
        receipt=ANY.receipt("{dataset}"),
        shards=lambda w: plan.shards(w.study, w.dataset),
    output:
        ANY.predictions("{dataset}"),
        ANY.decisions("{dataset}"),
        ANY.provenance("{dataset}"),
    log:
        "logs/{study}/merge/{dataset}.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    resources:
        mem_mb=1000,
    params:
        settings=settings,
        state=lambda w: plan.study_state(w.study),
        code=code_digest("analysis"),
    message:
        "Merging {wildcards.dataset} for {wildcards.study}"
    shell:
        "python -m myopia step {params.settings:q} merge {wildcards.study} {wildcards.dataset}"
        " 2>&1 | tee -i {log:q} >&2"


# Which tables and figures exist depends on a study's conditions, so each study has rules of its own.
for study in plan.config.studies:

    rule:
        name:
            f"tabulate_{study}"
        input:
            plan.merged(study),
        output:
            reported(plan.tables(study, "{study}"), study, "table", ".csv"),
            ANY.headline,
        log:
            "logs/{study}/tables.log",
        wildcard_constraints:
            study=re.escape(study),
        localrule: True
        conda:
            str(ENVS / "myopia.yaml")
        resources:
            mem_mb=1000,
        params:
            settings=settings,
            code=code_digest("output"),
        message:
            "Building the tables of {wildcards.study}"
        shell:
            "python -m myopia step {params.settings:q} tables {wildcards.study} 2>&1 | tee -i {log:q} >&2"

    if plan.figures(study):

        rule:
            name:
                f"plot_{study}"
            input:
                plan.merged(study),
            output:
                reported(plan.figures(study, "{study}"), study, "figure", ".png"),
            log:
                "logs/{study}/figures.log",
            wildcard_constraints:
                study=re.escape(study),
            localrule: True
            conda:
                str(ENVS / "myopia.yaml")
            resources:
                mem_mb=1000,
            params:
                settings=settings,
                code=code_digest("output"),
            message:
                "Drawing the figures of {wildcards.study}"
            shell:
                "python -m myopia step {params.settings:q} figures {wildcards.study} 2>&1 | tee -i {log:q} >&2"
