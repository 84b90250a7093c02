rule compare:
    """Set each published number beside the recomputed one."""
    input:
        lambda w: plan.tables(w.study),
    output:
        ANY.verify("csv"),
        ANY.verify("md"),
    log:
        "logs/{study}/compare.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    params:
        settings=settings,
        code=code_digest("output"),
    message:
        "Comparing {wildcards.study} with the published figures"
    shell:
        "python -m myopia step {params.settings:q} compare {wildcards.study} 2>&1 | tee -i {log:q} >&2"


rule verify:
    """Fail if any number differs from the paper's. A separate rule, since a failed one loses its outputs."""
    input:
        Layout("paper").verify("csv"),
        Layout("paper").verify("md"),
    log:
        "logs/paper/verify.log",
    localrule: True
    conda:
        str(ENVS / "myopia.yaml")
    params:
        settings=settings,
    message:
        "Checking that nothing differs from the paper"
    shell:
        "python -m myopia step {params.settings:q} verify paper 2>&1 | tee -i {log:q} >&2"


rule write_report:
    """The study as one HTML file that opens with no network."""
    input:
        lambda w: plan.merged(w.study) + plan.tables(w.study) + plan.figures(w.study),
        lambda w: [Layout("paper").verify("csv")] if w.study == "paper" else [],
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
        settings=settings,
        state=lambda w: plan.study_state(w.study),
        code=code_digest("output"),
    message:
        "Writing the report of {wildcards.study}"
    shell:
        "python -m myopia step {params.settings:q} report {wildcards.study} 2>&1 | tee -i {log:q} >&2"
