//! The puzzle that a program seems to work on. It is only suggested: a wrong guess must not accuse.

use super::readings::cells;
use crate::instance::Task;
use crate::program::value::Value;

/// The words of a search of the task's kind, with the data of these variables.
pub fn search(task: &Task, variables: &[(&str, Value)]) -> Option<String> {
    let named = |names: &[&str]| {
        variables.iter().rev().find_map(|(name, value)| match value {
            &Value::Int(number @ 0..)
                if names.contains(&&*name.trim_start_matches("self.").to_lowercase()) =>
            {
                Some(number)
            }
            _ => None,
        })
    };
    let items = || {
        let words = |value: &Value| {
            let words: Vec<_> = value.items()?.iter().map(Value::bare).collect();
            let is_word =
                |word: &String| !word.is_empty() && word.chars().all(char::is_alphanumeric);
            (words.iter().all(is_word) && words.iter().any(|word| *word != words[0]))
                .then(|| words.join(" "))
        };
        variables.iter().find_map(|(_, value)| words(value))
    };
    let size = || named(&["n", "size"]).map(|size| size.to_string());
    Some(match task {
        Task::Queens(_) => format!("queens {}", size()?),
        Task::Sudoku(..) => {
            format!("sudoku {}", variables.iter().find_map(|(_, value)| digits(value))?)
        }
        Task::Maze { .. } => return None,
        Task::Subsets(_) => format!("subsets {}", items().or_else(size)?),
        Task::Permutations(_) => format!("permutations {}", items().or_else(size)?),
        Task::Combinations(..) => {
            format!("combinations {} {}", items().or_else(size)?, named(&["k", "r"])?)
        }
        Task::SubsetSum(..) => format!(
            "subset-sum {} {}",
            named(&["target", "target_sum", "goal", "remaining", "sum"])?,
            items()?
        ),
    })
}

/// A sudoku in one line.
fn digits(grid: &Value) -> Option<String> {
    let digit = |cell: &Value| match cell.is_blank() {
        true => Some('.'),
        false => char::from_digit(cell.number()?.try_into().ok()?, 10),
    };
    [9, 6, 4].into_iter().find_map(|side| cells(grid, [side; 2])?.iter().map(digit).collect())
}
