#!/usr/bin/perl
# Answers whether Dpkg::Version, which builds packages, takes a string for a version.
use strict;
use warnings;
use Dpkg::Version qw(version_check);
use JSON::PP;

$| = 1;
while (my $line = <STDIN>) {
    my $question = decode_json($line);
    my $answer = version_check($question->{text}) ? \1 : \0;
    print encode_json({id => $question->{id}, answer => $answer}), "\n";
}
