#!/bin/sh
# Writes the fuzzers' seeds, a folder a target, under the given folder.
set -eu
cd "$1"

count=0
seed() { # target, then the file as a printf format
    count=$((count + 1))
    mkdir -p "$1" detect gzip
    # shellcheck disable=SC2059 # the escapes are the point
    printf "$2" >"$1/seed$count"
    cp "$1/seed$count" detect/
    gzip -n <"$1/seed$count" >"gzip/seed$count"
}

header='6 3\n2 3\n1 1 2 2 1 1\n2 3 3\n'
columns='1\n2\n1 3\n2 3\n2\n3\n'
rows='1 3\n2 4 5\n3 4 6\n'
seed alist "$header$columns$rows"
seed alist "# padded\r\n${header}1 0\n2 0\n3 1\n2 3\n2 0\n3 0\n1 3 0\n2 4 5\n3 4 6"
seed alist "${header}0\n1\n0 2\n1 2\n1\n2\n0 2 -1\n1 3 4\n2 3 5\n"
seed alist "6 3\n2 3\n$columns"
seed alist "$header$columns$rows# Positions\n3\n0 1 2\n"
seed alist "$header$columns${rows}1 2\n3 1 1\n2 2 1\n"
seed alist '6 3 2 3 1 1 2 2 1 1 2 3 3 1 2 1 3 2 3 2 3 1 3 2 4 5 3 4 6'
seed qc '4 2 3\n\n0 1 -1 2\n-1 0 5 1\n\n1 1 1 0\n'
seed qc '2\t4\t3\n0\t1\t-1\t2\n-1\t0\t2\t1\n'
seed base '0 1 - 2\n-11 0 50 1\n'
seed base 'B = [0, 1, -1; 2, -1, 0]; %% shifts\n'
seed dense '\357\273\277Title,,\n"1";0;1,0;0\n0;1.000e+00;1;TRUE\n'
seed dense ',0,1,2\n0,1,0,1\n1,0,1,1\n'
seed dense '2 4\n1010\n0111\n'
seed dense 'np.array([[1., 0.,\n 1.], [0, 1, 1]])'
seed dense '\377\3761\000\t\0000\000\t\0001\000\r\000\n\000'
seed mtx '%%%%MatrixMarket matrix coordinate integer general\n%% Field: GF(2)\n2 3 3\n1 1 1\n2 2 -1\n2 3 1\n'
seed mtx '%%%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 3\n'
seed mtx '%%%%MatrixMarket matrix array real general\n1 3\n1.0\n0.0\n1.0\n'
seed triplets '1 1 1\n2 3 1\n2 4 0\n'
seed triplets '# name: H\n# type: sparse matrix\n# nnz: 2\n# rows: 2\n# columns: 3\n1 1 1\n2 3 1\n'
seed pchk '\200P\0\0\1\0\0\0\3\0\0\0\377\377\377\377\1\0\0\0\3\0\0\0\0\0\0\0'
seed rows "$rows"
seed rows '0,2,\n1,3,4,\n2,3,5,\n'
seed rows '1 0 0\n2 4 5\n3 4 6\n'
cat gzip/seed1 gzip/seed1 >gzip/two-members
