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
caret 'if true\n\tx\t= sqrt(-1)\nend' $'sqrt(-1)\n      | \t \t  ^~~~~~~~'
caret '\xef\xbb\xbfe\xcc\x81 = (1 ]\r\n' $'(1 ]\n      |        ^'

table() { # DELIMITER FORMAT
    printf '%b' "$2" >table.txt
    prints '[1.0 2.5; 3.0 4.0]' "$KILN" -e "using DelimitedFiles; println(readdlm(\"table.txt\"$1))"
}
table '' '1 2.5\r\n3 4\r\n'
table '' '  1\t2.5\n\n3   4'
table ", ','" '1,2.5\r\n3, 4\r\n\r\n'
table ", ','" '\xef\xbb\xbf1,2.5\n3,4\n'
table ", ';', Float64" '"1";2.5\n3;4e0\n'
table '' '1\xc2\xa02.5\xc2\xa0\r\xc2\xa0\r3\xe2\x80\x83 4'
table ", ','" '1\xc2\xa0,\xc2\xa02.5\n3,4'

# A table that is not all numbers says where and why: in an error if it has to be, and otherwise in a warning.
explains() { # FORMAT TEXT...
    printf '%b' "$1" >table.txt
    exits 1 "$2" "$KILN" -e "using DelimitedFiles; readdlm(\"table.txt\", ',', Float64)"
    [ $# = 2 ] || exits 0 "$3" "$KILN" -e "using DelimitedFiles; readdlm(\"table.txt\", ',')"
}
explains '\xef\xbb\xbf1,2\r\n\r\n"3\r\n",4\r\n5,x' 'at line 5, column 2: file entry "x"'
explains '1;2\n3;4' "separated by ';'" "separated by ';'"
explains '1,2\n,\n' 'at line 2, column 1: missing value. That line has only' 'line 2, column 1. That line has only'
explains '1,2,\n3,4,\n' 'ends in a delimiter' 'ends in a delimiter'
explains '1,"2,5"' 'decimal point' 'decimal point'
explains 'x,y\n1,2' 'header=true'

frame() { # FORMAT OPTIONS
    printf '%b' "$1" >table.csv
    "$KILN" -e "using CSV; t = CSV.File(\"table.csv\"; ${2:-}); println(t.size, t.mass)"
}
for file in 'size,mass\r1",2.5\r"a,b",4\r' '\xef\xbb\xbfsize\tmass\r\n1"\t2.5\xc2\xa0\r\n  \r\na,b\t4' \
    'size;mass;"a, b";\n"1""";2.5;;\na,b;4;;\n'; do
    prints '["1\"", "a,b"][2.5, 4.0]' frame "$file"
done
prints '[1][2.5]' frame 'Title, with a comma\nsize;mass\n1;2,5\n' "header=2, decimal=','"
prints '[1][2.5]' frame '# a "note\rsize,mass\r1,2.5' 'comment="#"'
exits 0 "pass decimal=','" frame 'size;mass\n1;2,5\n'
exits 0 'since "Total" is no number' frame 'size,mass\n1,2\n3,4\nTotal,6\n'
exits 0 'pass header=n' frame 'size,mass,,\n1,2,,\n'
exits 1 'pass header=n' frame 'Title\nsize,mass\n1,2.5\n'
exits 1 'in row 2 of the column "mass", "x" is no Float64' frame 'size,mass\n1,2.5\n2,x' 'types=Float64'
