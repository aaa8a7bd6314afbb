# Prints the C files that it is given as one, with each header in place of its first #include. Where two files have a
# private name in common, the later one's gets a number. It counts on clang-format's layout to find such names.

function resolve(name, from, folder, line) {
    folder = from
    sub(/[^\/]*$/, "", folder)
    if (name ~ /^pda\//) return public substr(name, 4)
    if ((folder name) in lines || (getline line <(folder name)) > 0) {
        close(folder name)
        return folder name
    }
    return "runtime/" name
}

function load(file, line) {
    lines[file] = 0
    while ((getline line <file) > 0) text[file, ++lines[file]] = line
    close(file)
    if (lines[file]) return
    print "amalgamate: cannot read " file >"/dev/stderr"
    exit 1
}

# Cuts a line into token[1..n]. A comment or a literal is one token.
function scan(line, n) {
    for (n = 0; line != ""; line = substr(line, length(token[n]) + 1)) {
        if (in_comment || line ~ /^\/\*/) {
            in_comment = !index(line, "*/")
            token[++n] = in_comment ? line : substr(line, 1, index(line, "*/") + 1)
            is_word[n] = 0
        } else {
            match(line, /^([A-Za-z0-9_]+|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'|->|\.\.\.| +|.)/)
            token[++n] = substr(line, 1, RLENGTH)
            is_word[n] = token[n] ~ /^[A-Za-z_]/
        }
    }
    return n
}

function declare(file, name) {
    if ((file, name) in own || name ~ /^_/) return
    own[file, name] = ++owners[name] == 1 ? name : name "_" owners[name]
}

# Notes statics, typedefs, tags and enumerators. A source's macros need no number, as they end with it.
function find_names(file, i, j, n, word, last, before, depth, parens, wanted, is_enum, in_macro) {
    for (i = 1; i <= lines[file]; i++) {
        n = scan(text[file, i])
        if (text[file, i] ~ /^#define [A-Z]/ && file ~ /\.c$/) undefinitions[file] = undefinitions[file] "#undef " token[4] "\n"
        if (in_macro || text[file, i] ~ /^#|^extern "C"/) {
            in_macro = text[file, i] ~ /\\$/
            continue
        }
        for (j = 1; j <= n; j++) {
            word = token[j]
            if (!is_word[j] && word !~ /^[][{}();,=*]$/) continue
            if (!depth && !parens) {
                if (word == "static" || word == "typedef") wanted = 1
                if (word == "enum") is_enum = 1
                if (wanted && word == "{" && before ~ /^(struct|union|enum)$/) declare(file, last)
                if (wanted && word ~ /^[[(=;]$/ && last ~ /^[A-Za-z]/ && last != "void") {
                    declare(file, last)
                    wanted = 0
                }
                if (word == ";" || word == "(") wanted = is_enum = 0
            }
            if (is_enum && depth == 1 && !parens && is_word[j] && last ~ /^[{,]$/) declare(file, word)
            depth += (word == "{") - (word == "}")
            parens += (word == "(") - (word == ")")
            before = last
            last = word
        }
    }
}

# What a name means in a file: its own, or that of a header that it includes.
function meaning(file, name, i, found) {
    if ((file, name) in own) return own[file, name]
    for (i = 1; i <= include_count[file]; i++)
        if ((found = meaning(included[file, i], name)) != "") return found
    return ""
}

# Members keep their names, where they are declared and after `.` or `->`.
function renamed(file, line, n, j, word, out, is_member) {
    n = scan(line)
    for (j = 1; j <= n; j++) {
        word = token[j]
        if (word == "{" && (struct_depth || line ~ /(struct|union)( [A-Za-z_0-9]+)? \{/)) struct_depth++
        if (word == "}" && struct_depth) struct_depth--
        is_member = token[j - 1] == "." || token[j - 1] == "->" || (struct_depth && word ~ /^[a-z]/ && word !~ /^pda_/)
        if (is_word[j] && !is_member && owners[word] > 1 && meaning(file, word) != "") word = meaning(file, word)
        out = out word
    }
    return out
}

function join(file, i, parts, header) {
    if (file in lines) return
    load(file)
    find_names(file)
    print "\n/* ==== " file " ==== */"
    for (i = 1; i <= lines[file]; i++) {
        if (text[file, i] ~ /^#include "/) {
            split(text[file, i], parts, "\"")
            header = included[file, ++include_count[file]] = resolve(parts[2], file)
            join(header)
        } else if (text[file, i] !~ /^#define _POSIX_C_SOURCE|^#pragma once/) {
            print renamed(file, text[file, i])
        }
    }
    printf "%s", undefinitions[file]
}

BEGIN {
    # `known` lists headers that are printed elsewhere. They come first, so that they keep their names.
    known_count = split(known, headers)
    for (argument = 1; argument <= known_count; argument++) {
        load(headers[argument])
        find_names(headers[argument])
    }
    for (argument = 1; argument < ARGC; argument++) {
        if (ARGV[argument] == guarded) print guard
        join(ARGV[argument])
        if (ARGV[argument] == guarded) print "#endif"
    }
}
