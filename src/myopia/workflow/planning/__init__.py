"""All that the Snakefile imports. It stays light, since Snakemake imports it at every start."""
