# Scripts and data as editors save them.
. "$ROOT/tests/files/check.sh"

script() { # EXPECTED FORMAT
    printf '%b' "$2" >script.jl
    prints "$1" "$KILN" script.jl
}
script 3 'x = 1 +\r\n    2 # sum\r\nprintln(x)\r\n'
script '"a\nb\n"' 'println(repr("""\r\n  a\r\n  b\r\n  """))\r\n'
script '"ab"' 'println(repr("a\\\r\n  b"))'
script 1 '\xef\xbb\xbfprintln(1)'
script 1 '#!/usr/bin/env kiln\nif true\n\tprintln(1)\nend'
script 3 'x\xc2\xa0=\xc2\xa03\nprintln(x)\n'
script 4 'caf\xc3\xa9 = 4\nprintln(cafe\xcc\x81)\n'
script 5 '\xc2\xb5 = 6\nprintln(\xce\xbc \xe2\x88\x92 1)\n'
script '' '# nothing else'

# The caret is under the fault, whatever comes before it.
caret() { # FORMAT EXPECTED
    printf '%b' "$1" >script.jl
    exits 1 "$2" "$KILN" script.jl
}
caret '\xef\xbb\xbfx = sqrt(-1)\r\n' $'1 | x = sqrt(-1)\n      |     ^~~~~~~~'
caret 'x = 1\r\ne\xcc\x81\xc2\xa0= sqrt(-1)\r\n' $'sqrt(-1)\n      |     ^~~~~~~~'
caret '\xe5\xad\x97 = sqrt(-1)' $'sqrt(-1)\n      |      ^~~~~~~~'

table() { # DELIMITER FORMAT
    printf '%b' "$2" >table.txt
    prints '[1.0 2.5; 3.0 4.0]' "$KILN" -e "using DelimitedFiles; println(readdlm(\"table.txt\"$1))"
}
table '' '1 2.5\r\n3 4\r\n'
table '' '  1\t2.5\n\n3   4'
table ", ','" '1,2.5\r\n3, 4\r\n\r\n'
table ", ','" '\xef\xbb\xbf1,2.5\n3,4\n'
table ", ';', Float64" '"1";2.5\n3;4e0\n'
