# shellcheck shell=bash disable=SC2154
# Turns a Cortex-M's samples of its program counter into instructions by function.

# profile ELF LOG INSTRUCTIONS-PER-STEP
profile() {
    local name value
    local -a addresses=() counts=()
    while read -r name value; do
        case $name in
        address) addresses+=("$value") ;;
        samples) counts+=($((value))) ;;
        esac
    done <"$2"
    # For each address, addr2line gives it and then a function and a line for each level of inlining.
    printf '%s\n' "${addresses[@]}" | "${tools}addr2line" -e "$1" -afiC |
        awk -v per_step="$3" '
        function charge(table, name) { cost[table "\t" name] += count }
        function close_sample() { if (outer != "") charge("1 functions as linked", outer) }
        NR == FNR { counts[NR] = $1; total += $1; next }
        /^0x/ { close_sample(); count = counts[++sample]; row = 0; split("", seen); is_placed = 0; next }
        row++ % 2 == 0 { outer = $0; if (!seen[$0]++) charge("2 functions with all that is inlined in them", $0); next }
        !is_placed && !/\/library\/|\/registry\/|^\?/ {
            sub(/.*\/src\//, "src/"); charge("3 lines of the runtime", $1); is_placed = 1
        }
        END {
            close_sample()
            for (key in cost) printf "%s\t%d\t%.1f\n", key, cost[key] * per_step / total, 100 * cost[key] / total
        }' <(printf '%s\n' "${counts[@]}") - |
        sort -t$'\t' -k1,1 -k3,3nr |
        awk -F'\t' '$1 != table { table = $1; print "\nInstructions a step, in " substr(table, 3) ":" }
            $4 >= 0.2 { printf "%9d %5.1f%%  %s\n", $3, $4, $2 }'
}
