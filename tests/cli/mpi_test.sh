#!/usr/bin/env bash
# gridbench-mpi, on real ranks.
# shellcheck source=tests/cli/common.sh
source "$(dirname "$0")/common.sh"

# Open MPI keeps memory that a leak check would report.
[[ -x $build_dir/gridbench-mpi && ${SANITIZED:-0} == 0 ]] && command -v mpirun >/dev/null || exit 77
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1

while read -r -u 3 problem size shape ranks threads variant; do
    gridbench gen "$problem" --size "$size" --shape "$shape" >grid.in
    reference=openmp
    [[ $shape != low-rank ]] || reference=bound
    [[ $variant != race ]] || reference=race
    answer=$(gridbench solve "$problem" grid.in --variant "$reference")
    prints "$answer" mpirun -n "$ranks" gridbench-mpi solve "$problem" grid.in --threads "$threads" --variant "$variant"
done 3<<'END'
rectangle 1 uniform 3 1 bound
rectangle 14 uniform 2 1 naive
rectangle 15 ties 3 2 naive-openmp
rectangle 14 mixed 2 1 row-major
rectangle 16 uniform 3 1 prefix
rectangle 16 uniform 2 1 gray
rectangle 17 uniform 2 2 gray-openmp
flipmaze 12x14 uniform 3 1 naive
flipmaze 14x12 wide 2 1 prefix
flipmaze 14x20 uniform 3 2 gray-openmp
rectangle 25 uniform 2 2 bound
rectangle 25 ties 3 1 bound
rectangle 24 outliers 3 2 openmp
rectangle 22 uniform 3 1 meet
rectangle 20 ties 2 2 meet
rectangle 18 outliers 3 1 diagonal
rectangle 24 diagonal 2 2 diagonal
rectangle 22 staircase 2 1 floors
rectangle 27 positive 3 1 relaxation
rectangle 28 positive 3 2 totals
rectangle 39 uniform 2 2 race
rectangle 36 low-rank 3 1 race
flipmaze 2x2 uniform 3 1 bound
flipmaze 24x26 uniform 2 1 bound
flipmaze 24x30 ties 3 2 bound
flipmaze 16x20 scales 3 1 bound
flipmaze 36x36 low-rank 2 2 bound
flipmaze 22x22 equal 2 2 bound
flipmaze 25x23 wide 1 2 bound
lab 9x9 rooms 2 1 cycles
END

gridbench gen flipmaze --size 24 >grid.in
exits 0 mpirun -n 2 gridbench-mpi solve flipmaze --json <grid.in
holds out ".answer == $(gridbench solve flipmaze grid.in) and (.path | length) == 575"

# As between machines: Debian's Open MPI has no one-sided windows over TCP.
gridbench gen rectangle --size 30 >grid.in
OMPI_MCA_btl_tcp_if_include=lo OMPI_MCA_btl=tcp,self OMPI_MCA_osc=^sm,ucx,pt2pt \
    prints "$(gridbench solve rectangle grid.in)" mpirun -n 2 gridbench-mpi solve rectangle grid.in

echo "2 1 2 3 x" >bad.in
refuses 2 "bad.in:1:9" mpirun -n 3 gridbench-mpi solve rectangle bad.in
[[ $(grep -c '^gridbench-mpi:' err) == 1 ]] || fail "the error was not reported exactly once"
