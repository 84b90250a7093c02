# Snakemake reads this profile by itself, and it wins over --profile, so it holds nothing that a site may set.
rerun-incomplete: true
nolock: true       # safe because jobs lock the journal and write their outputs atomically
keep-going: true   # one dead endpoint does not stop the other models
scheduler: greedy
quiet: [host]
