#!/bin/sh
# Each slip on the command line is named, and ends with status 2.
# shellcheck disable=SC2016
. tests/scripts/lib/checks.sh
tables=examples/starter/rules.xml scenario=examples/starter/fireball.scn

# refuses WORDS ARGUMENT...
refuses() {
    words=$1
    shift
    check "pdac $*" exits 2 "$words" "$SANITIZED_PDAC" "$@"
}

refuses 'usage: pdac COMMAND'
refuses 'did you mean `check`?' chek
refuses 'a file is missing' check
refuses '`b` is one argument too many' new a b
refuses '-o DIR is missing' gen $tables
refuses '`-o` needs a value' gen $tables -o
refuses 'has no option `--formt`' check --formt json $tables
refuses 'has no option `-x`' check -xy $tables
refuses '--werror takes no value' check --werror=1 $tables
refuses '--format is `text` or `json`, not `csv`' check --format csv $tables
refuses '--rollback is a whole number from 1 to 1000, not `-1`' test --rollback -1 $scenario
for command in check gen viz frames; do refuses 'is a scenario, not tables' $command $scenario; done
for command in run test prove sim; do refuses 'is tables, not a scenario' $command $tables; done
for source in generator/cli/*_command.c; do
    command=$(basename "$source" _command.c)
    check "pdac $command --help" exits 0 "usage: pdac $command" "$SANITIZED_PDAC" "$command" --help
done
finish
