rule compare:
    """Set each published number beside the recomputed one."""
    input:
        unpack(inputs_of("compare")),
    output:
        csv=ANY.verify("csv"),
        markdown=ANY.verify("md"),
    log:
        "logs/{study}/compare.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    params:
        **params_of("compare"),
    message:
        "Comparing {wildcards.study} with the published figures"
    shell:
        step(
            "compare --tables {input.tables:q} --provenance {input.provenance:q}",
            "--csv {output.csv:q} --markdown {output.markdown:q}",
        )


rule verify:
    """Fail if any number differs from the paper's. A separate rule, since a failed one loses its outputs."""
    input:
        csv=Layout("paper").verify("csv"),
        markdown=Layout("paper").verify("md"),
    log:
        "logs/paper/verify.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    message:
        "Checking that nothing differs from the paper"
    shell:
        step(
            "verify --csv {input.csv:q} --markdown {input.markdown:q}",
        )


rule write_report:
    """The study as one HTML file that opens with no network."""
    input:
        unpack(inputs_of("report")),
    output:
        ANY.report,
    log:
        "logs/{study}/report.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    resources:
        mem_mb=2500,
    params:
        **params_of("report"),
    message:
        "Writing the report of {wildcards.study}"
    shell:
        step(
            "report --out {output:q} --figures {input.figures:q}",
            "--verification {input.verification:q} --laid_out {input.laid_out:q}",
            LONG_TABLES,
            CONFIG,
        )
