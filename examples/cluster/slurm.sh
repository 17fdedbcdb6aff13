#!/usr/bin/env bash
# A batch as a Slurm job array: sbatch --array=1-N slurm.sh ARGUMENT..., where those are for `lambent render`.
# To run only some of its tasks again, name them in --array and set SHARDS=N.
#SBATCH --job-name=lambent
#SBATCH --output=lambent-%A-%a.log
#SBATCH --requeue
set -euo pipefail
exec "${LAMBENT:-lambent}" render --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
    --threads "${SLURM_CPUS_PER_TASK:-1}" --skip-existing --report "reports/$SLURM_ARRAY_TASK_ID.json" "$@"
