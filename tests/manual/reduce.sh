# shellcheck shell=bash disable=SC2016
cp examples/gcc-options/{main.c,options.txt} examples/reduce
git init -q ~/clean
printf 'check:\n\t! grep -q broken numbers\n' >~/clean/Makefile
seq 100 >~/clean/numbers
git -C ~/clean add .
sed -i 's/^20$/twenty/; s/^50$/broken/; s/^80$/eighty/' ~/clean/numbers
git -C ~/clean diff >examples/reduce/change.diff
git -C ~/clean checkout -q .
