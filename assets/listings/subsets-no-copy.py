"""Every subset, with a deliberate bug: it stores the list, and not a copy."""

items = [1, 2, 3]  #: =items
chosen: list[object] = []
results: list[list[object]] = []


def show(subset: list[object]) -> None:
    print("{" + ", ".join(map(str, subset)) + "}")


#: show
def subsets(i: int) -> None:  #: start done
    if i == len(items):
        results.append(chosen)  # BUG  #: solution
        return
    chosen.append(items[i])  # choose  #: place
    subsets(i + 1)  # explore, in
    chosen.pop()  # unchoose  #: backtrack
    subsets(i + 1)  # explore, out  #: place/without
    return  #: backtrack/without
#: hide


subsets(0)
for result in results:
    show(result)
