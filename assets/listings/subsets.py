"""Every subset of some items."""

items = [1, 2, 3]  #: =items
chosen: list[object] = []


def show(subset: list[object]) -> None:
    print("{" + ", ".join(map(str, subset)) + "}")


#: show
def subsets(i: int) -> None:  #: start done
    if i == len(items):
        show(chosen)  #: solution
        return
    chosen.append(items[i])  # choose  #: place
    subsets(i + 1)  # explore, in
    chosen.pop()  # unchoose  #: backtrack
    subsets(i + 1)  # explore, out  #: place/without
    return  #: backtrack/without
#: hide


subsets(0)
