# Copy this folder, and add your site's slurm_account and slurm_partition under default-resources.
executor: slurm
jobs: 100
retries: 3                    # a job that is pre-empted or timed out resumes from its journal
latency-wait: 60              # network file systems show new files late
slurm-status-command: squeue  # sacct waits for ever on a cluster without accounting
default-resources:
  mem_mb: 1000
  runtime: 60
