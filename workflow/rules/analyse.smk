MERGED = ANY.long_tables(["{dataset}"])


rule merge:
    """A dataset's shards, and the paper's own rows if the study shows them, as two long tables."""
    input:
        unpack(inputs_of("merge")),
    output:
        predictions=MERGED.predictions[0],
        decisions=MERGED.decisions[0],
        provenance=MERGED.provenance[0],
    log:
        "logs/{study}/merge/{dataset}.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    resources:
        mem_mb=1000,
    params:
        **params_of("merge"),
    message:
        "Merging {wildcards.dataset} for {wildcards.study}"
    shell:
        # Through a pipe, since there may be more shards than a command line holds.
        step(
            "merge --receipt {input.receipt:q}",
            "--shards @<(printf '%s\\n' {input.shards:q}) --predictions {output.predictions:q}",
            "--decisions {output.decisions:q} --provenance {output.provenance:q}",
            CONFIG,
        )


# Which tables and figures exist depends on a study's conditions, so each study has rules of its own.
for study in chosen.studies:

    rule:
        name:
            f"tabulate_{study}"
        input:
            unpack(inputs_of("tables")),
        output:
            tables=reported(plan.tables(study, "{study}"), study, "table", ".csv"),
            headline=ANY.headline,
            laid_out=ANY.laid_out,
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
            **params_of("tables"),
        message:
            "Building the tables of {wildcards.study}"
        shell:
            step(
                "tables --out {output.tables:q} --headline {output.headline:q}",
                "--laid_out {output.laid_out:q}",
                LONG_TABLES,
                CONFIG,
            )

    if plan.figures(study):

        rule:
            name:
                f"plot_{study}"
            input:
                unpack(inputs_of("figures")),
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
                **params_of("figures"),
            message:
                "Drawing the figures of {wildcards.study}"
            shell:
                step(
                    "figures --out {output:q}",
                    LONG_TABLES,
                    CONFIG,
                )
