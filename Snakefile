# MYOPIA: sources -> replies -> predictions -> tables, figures and a report.
#
# Results go to results/<study>/ and are free to rebuild. Replies go to data/replies/, which no rule
# declares as an output, so that nothing Snakemake does can delete them.

from snakemake.utils import min_version

min_version("9.20")


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/fetch.smk"
include: "workflow/rules/infer.smk"
include: "workflow/rules/analyse.smk"
include: "workflow/rules/publish.smk"


localrules:
    tables,
    report,
    predictions,
    fetch,


rule tables:
    """Every table and figure of the chosen studies."""
    default_target: True
    input:
        [Layout(study).headline for study in STUDIES],
        [plan.tables(study) + plan.figures(study) for study in STUDIES],
        every_prediction,
    message:
        "The tables and figures are built"


rule report:
    """One HTML file for each study."""
    input:
        [Layout(study).report for study in STUDIES],
        every_prediction,
    message:
        "The report is built"


rule predictions:
    """The long tables of predictions and decisions."""
    input:
        every_prediction,
    message:
        "The predictions are merged"


rule fetch:
    """Download and check what the studies need."""
    input:
        [plan.receipts(study) for study in STUDIES],
