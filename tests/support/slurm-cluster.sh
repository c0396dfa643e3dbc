#!/bin/sh
# slurm-cluster.sh FOLDER PORT: runs a Slurm of two nodes on loopback, from FOLDER, on PORT and the
# two after it. It prints `up` or `down`, and stops when its standard input ends.
set -eu
PATH=$PATH:/usr/sbin
folder=$1
port=$2
mkdir -p "$folder/state"
head -c 128 /dev/urandom >"$folder/key"
chmod 600 "$folder/key"
# Each node has locks of its own, as separate hosts would.
cat >"$folder/prolog" <<END
#!/bin/sh
echo "export WAVEMILL_LOCKS=$folder/locks-\$SLURMD_NODENAME"
END
chmod +x "$folder/prolog"
cat >"$folder/slurm.conf" <<END
ClusterName=test
SlurmctldHost=$(uname -n | cut -d . -f 1)(127.0.0.1)
SlurmctldPort=$port
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool-%n
SlurmctldPidFile=$folder/controller.pid
SlurmdPidFile=$folder/%n.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
TaskProlog=$folder/prolog
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
KillWait=2
NodeName=a NodeHostname=127.0.0.1 NodeAddr=127.0.0.1 Port=$((port + 1)) CPUs=1
NodeName=b NodeHostname=127.0.0.1 NodeAddr=127.0.0.1 Port=$((port + 2)) CPUs=1
PartitionName=gpu Nodes=a,b Default=YES State=UP
END
export SLURM_CONF="$folder/slurm.conf"

exec 3>&1 >"$folder/log" 2>&1
munged -F -f --key-file="$folder/key" --socket="$folder/socket" --pid-file="$folder/munge.pid" \
    --seed-file="$folder/seed" 3>&- &
daemons=$!
# shellcheck disable=SC2086 # a list of ids
trap 'scancel --user="$(id -u)" || true; kill $daemons || true; wait' EXIT

await() {
    for _ in $(seq 300); do
        if "$@"; then return; fi
        sleep 0.1
    done
    echo down >&3
    exit 1
}
both_idle() { [ "$(sinfo -h -t idle -o %D:%T)" = 2:idle ]; }

await test -S "$folder/socket"
slurmctld -D 3>&- &
daemons="$! $daemons"
for node in a b; do
    slurmd -D -N $node 3>&- &
    daemons="$! $daemons"
done
await both_idle
echo up >&3
cat >/dev/null
