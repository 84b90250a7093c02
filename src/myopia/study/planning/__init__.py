"""All that the Snakefile imports: jobs, paths and what reruns a rule. It stays light."""
