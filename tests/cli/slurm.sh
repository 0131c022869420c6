#!/bin/sh
# Usage: slurm.sh CMD...
# Runs CMD beside a one-node Slurm cluster whose files are in ./slurm. Start it in network and
# process namespaces of its own: the daemons then meet nobody else, and end with it.
set -eu

folder=$PWD/slurm
host=$(hostname -s)
mkdir -p "$folder/state" "$folder/spool"
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, getaddrinfo finds no address family

export SLURM_CONF="$folder/slurm.conf"
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmUser=root
SlurmctldHost=$host(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$folder/munge.sock
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
MpiDefault=none
TaskPlugin=task/none
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=100
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=4 RealMemory=400
PartitionName=main Nodes=ALL Default=YES State=UP
END

mungekey --create --keyfile "$folder/munge.key"
munged --force --socket "$folder/munge.sock" --key-file "$folder/munge.key" \
    --pid-file "$folder/munge.pid" --log-file "$folder/munge.log" --seed-file "$folder/munge.seed"
slurmctld -L "$folder/slurmctld.log"
slurmd -L "$folder/slurmd.log"
timeout 60 sh -c 'until sinfo -h -o %T 2>/dev/null | grep -qx idle; do sleep 0.2; done'
"$@"
