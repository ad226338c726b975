# Assertions for the tests that are shell scripts.

# prints TEXT COMMAND...: the command succeeds, and prints exactly the text.
prints() {
    local output
    output=$("${@:2}") || { echo "${*:2}: exit status $?" && return 1; }
    diff <(echo "$1") <(echo "$output") || { echo "from ${*:2}" && return 1; }
}

# exits STATUS TEXT COMMAND...: the command ends with the status, and its output or errors contain the text.
exits() {
    local output status=0
    output=$("${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] && return
    printf '%s\nwanted status %s and: %s\ngot status %s and: %s\n' "${*:3}" "$1" "$2" "$status" "$output"
    return 1
}
