# Writes FASTA of genes that evolved along a random tree, with insertions and deletions:
#
#     awk -v taxa=5000 -v sites=1000 -f evolve.awk > genes.fasta
#
# Each name spells the way from the root, so relatives share a prefix: t0110 and t0111 are sisters.

function base() {
    return substr("ACGT", 1 + int(4 * rand()), 1)
}

# What takes the place of one base.
function change(    chance) {
    chance = rand()
    return chance < 0.02 ? "" : chance < 0.04 ? base() base() : base()
}

function mutate(sequence, rate,    site) {
    for (site = -log(1 - rand()) / rate; site < length(sequence); site -= log(1 - rand()) / rate)
        sequence = substr(sequence, 1, int(site)) change() substr(sequence, int(site) + 2)
    return sequence
}

function evolve(name, sequence, leaves,    left) {
    sequence = mutate(sequence, 0.004 + 0.012 * rand())
    if (leaves == 1) {
        print ">" name "\n" sequence
        return
    }
    left = 1 + int((leaves - 1) * rand())
    evolve(name 0, sequence, left)
    evolve(name 1, sequence, leaves - left)
}

BEGIN {
    taxa = taxa ? taxa : 5000
    sites = sites ? sites : 1000
    srand(seed + 1)
    for (i = 0; i < sites; i++)
        ancestor = ancestor base()
    evolve("t", ancestor, taxa)
}
