# Makes up 24 isolates: two outbreaks, and sporadic cases. Writes their cgMLST profiles, their
# variants and their assemblies to alleles.tsv, calls.vcf and genomes/. A mutation changes one base,
# in the middle of its locus.
function mutate(name, parent, count,    locus) {
    names[++isolates] = name
    for (locus = 1; locus <= loci; locus++)
        allele[name, locus] = parent ? allele[parent, locus] : 1
    while (count--)
        allele[name, 1 + int(rand() * loci)] = 2 + int(rand() * 3)
}

function base(number) {
    return substr("ACGT", number, 1)
}

function random_bases(count,    text) {
    while (count--)
        text = text base(1 + int(rand() * 4))
    return text
}

function write_profiles(file,    i, locus) {
    printf "FILE" >file
    for (locus = 1; locus <= loci; locus++)
        printf "\tlocus%d", locus >file
    for (i = 1; i <= isolates; i++) {
        printf "\n%s", names[i] >file
        for (locus = 1; locus <= loci; locus++)
            printf "\t%s", (rand() < 0.01 ? "LNF" : allele[names[i], locus]) >file
    }
    print "" >file
}

function write_variants(file,    i, locus) {
    printf "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT" >file
    for (i = 1; i <= isolates; i++)
        printf "\t%s", names[i] >file
    for (locus = 1; locus <= loci; locus++) {
        printf "\nlocus%d\t%d\t.\tA\tC,G,T\t.\tPASS\t.\tGT", locus, flank + 1 >file
        for (i = 1; i <= isolates; i++)
            printf "\t%d", allele[names[i], locus] - 1 >file
    }
    print "" >file
}

function write_genomes(folder,    i, locus, left, right) {
    for (locus = 1; locus <= loci; locus++) {
        left = random_bases(flank)
        right = random_bases(flank)
        for (i = 1; i <= isolates; i++)
            printf(">locus%d\n%s%s%s\n", locus, left, base(allele[names[i], locus]),
                   right) >(folder "/" names[i] ".fna")
    }
}

BEGIN {
    srand(1)
    loci = 500
    flank = 50
    for (i = 1; i <= 10; i++)
        mutate("sporadic_" i, "", 60)
    mutate("cheese_1", "", 60)
    for (i = 2; i <= 9; i++)
        mutate("cheese_" i, "cheese_" int(i / 2), 3)
    mutate("salmon_1", "sporadic_1", 30)
    for (i = 2; i <= 5; i++)
        mutate("salmon_" i, "salmon_1", 2)
    write_profiles("alleles.tsv")
    write_variants("calls.vcf")
    write_genomes("genomes")
}
