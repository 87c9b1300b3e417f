// Every subset of some items.

#include <stdio.h>

enum {
    n = 3, //: =n
};
const char *items[n + 1] = {"1", "2", "3"}; //: =names
const char *chosen[n + 1];
int size = 0;

void report(void) {
    printf("{");
    for (int i = 0; i < size; i++) {
        printf(i > 0 ? ", %s" : "%s", chosen[i]);
    }
    printf("}\n");
}

//: show
void subsets(int i) { //: start done
    if (i == n) {
        report(); //: solution
        return;
    }
    chosen[size++] = items[i]; // choose //: place
    subsets(i + 1); // explore, in
    size--; // unchoose //: backtrack
    subsets(i + 1); // explore, out //: place/without
} //: backtrack/without
//: hide

int main(void) {
    subsets(0);
}
