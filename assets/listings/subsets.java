// Every subset of some items.

import java.util.Stack;

public class Main {
    static final String[] items = {"1", "2", "3"}; //: =names
    static final int n = items.length;
    static final Stack<String> chosen = new Stack<>();

    static void report() {
        System.out.println("{" + String.join(", ", chosen) + "}");
    }

    //: show
    static void subsets(int i) { //: start done
        if (i == n) {
            report(); //: solution
            return;
        }
        chosen.push(items[i]); // choose //: place
        subsets(i + 1); // explore, in
        chosen.pop(); // unchoose //: backtrack
        subsets(i + 1); // explore, out //: place/without
    } //: backtrack/without
    //: hide

    public static void main(String[] args) {
        subsets(0);
    }
}
