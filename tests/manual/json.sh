# shellcheck shell=bash
cd examples/json-schema || exit
cp nightly.json job.json
cp job.grammar old.grammar
cp job.grammar new.grammar
cd ../..
