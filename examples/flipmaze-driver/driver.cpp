// Gives a flipmaze solution, written as the judge's function, a main() that `gridbench judge` can
// feed:
//
//   g++ -O2 driver.cpp solution.cpp -o solution
//   gridbench judge flipmaze -- ./solution
#include <iostream>
#include <vector>

using Grid = std::vector<std::vector<int>>;

int solution(Grid visible, Grid hidden, int k); // exactly as in the judge's template

static Grid read_grid(std::size_t rows, std::size_t columns) {
    Grid grid(rows, std::vector<int>(columns));
    for (std::vector<int> &row : grid) {
        for (int &value : row) {
            std::cin >> value;
        }
    }
    return grid;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::size_t rows = 0, columns = 0;
    int cost = 0;
    std::cin >> rows >> columns >> cost;
    const Grid visible = read_grid(rows, columns);
    const Grid hidden = read_grid(rows, columns);
    if (!std::cin) {
        std::cerr << "expected n, m and k, then the visible and the hidden values\n";
        return 2;
    }
    std::cout << solution(visible, hidden, cost) << '\n' << std::flush;
    return std::cout ? 0 : 1;
}
