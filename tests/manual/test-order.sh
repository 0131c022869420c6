# shellcheck shell=bash disable=SC2016
cd examples/pytest-pollution || exit
seq -f 't%g' 30 >ids
echo 'case " $* " in *" t25 "*"t20 "* | *" t17 "*"t3 "*) exit 1; esac' >suite.sh
cd ../..
