//! Tokens to syntax.

use super::syntax::{Clause, Declaration, Domain, Expression, Form, Function, Local, Program};
use super::tokens::{Class, Token};
use super::{MOST_DEPTH, MOST_DIMENSIONS};
use crate::formats::error::{Result, fault, require};
use crate::formats::text::quoted;

/// The files of the standard library that may be included. Any other could hold constraints.
const LIBRARY: &str = "globals stdlib alldifferent all_different all_different_int \
    alldifferent_except alldifferent_except_0 all_different_except all_different_except_0 \
    all_disjoint all_equal among arg_max arg_min at_least at_most atleast atmost bin_packing \
    bin_packing_capa bin_packing_load circuit count count_eq count_fn count_geq count_gt count_leq \
    count_lt count_neq cumulative decreasing diffn disjoint disjunctive distribute element exactly \
    global_cardinality global_cardinality_closed global_cardinality_low_up increasing inverse \
    knapsack lex2 lex_greater lex_greatereq lex_less lex_lesseq maximum member minimum nvalue \
    partition_set regular seq_precede_chain sliding_sum sort strictly_decreasing \
    strictly_increasing subcircuit table value_precede value_precede_chain";

const COMPARISON: u8 = 5;
const RANGE: u8 = 8;
const UNARY: u8 = 12;

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "<->" => 1,
        "->" | "<-" => 2,
        "\\/" | "xor" => 3,
        "/\\" => 4,
        "=" | "==" | "!=" | "<" | "<=" | ">" | ">=" => COMPARISON,
        "in" | "subset" | "superset" => 6,
        "union" | "diff" | "symdiff" | "intersect" => 7,
        ".." => RANGE,
        "+" | "-" => 9,
        "*" | "div" | "mod" | "/" => 10,
        "^" => 11,
        "++" => UNARY,
        _ => return None,
    })
}

struct Parser<'a, 't> {
    tokens: &'t mut [Token<'a>],
    at: usize,
    depth: usize,
    program: Program<'a>,
}

/// The first text is the model, and the others are data.
pub fn parse<'a>(tokens: &mut [Token<'a>]) -> Result<Program<'a>> {
    let mut parser = Parser { tokens, at: 0, depth: 0, program: Program::default() };
    let mut is_data = false;
    while parser.at < parser.tokens.len() {
        if parser.next().class == Class::End {
            (parser.at, is_data) = (parser.at + 1, true);
            continue;
        }
        if is_data || (parser.next().class == Class::Name && parser.ahead(1) == "=") {
            let name = parser.name()?;
            parser.expect("=")?;
            let value = parser.expression()?;
            parser.program.assignments.push((name, value));
        } else {
            parser.item()?;
        }
        if parser.next().class != Class::End {
            parser.expect(";")?;
        }
    }
    Ok(parser.program)
}

impl<'a> Parser<'a, '_> {
    fn next(&self) -> Token<'a> {
        self.tokens[self.at]
    }

    fn ahead(&self, count: usize) -> &'a str {
        self.tokens.get(self.at + count).map_or("", |token| token.text)
    }

    fn accept(&mut self, text: &str) -> bool {
        let is_next = self.next().text == text;
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        if self.accept(text) { Ok(()) } else { self.unexpected(&format!("`{text}`")) }
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let Token { class, text, line, .. } = self.next();
        let found = quoted(text);
        Err(match (class, text) {
            (Class::End, _) => fault!(line, "the text ends early; add {wanted}"),
            (_, "float" | "/") => {
                fault!(line, "floats ({found}) are not supported; use whole numbers and `div`")
            }
            (_, "<>") => fault!(line, "{found} is not supported; for \"differs\", write `!=`"),
            (_, "opt" | "any" | "tuple" | "record" | "type" | "default" | "$" | "~") => {
                fault!(line, "{found} is not supported; use int, bool, enums, sets and arrays")
            }
            _ => fault!(line, "{found} is not expected here; write {wanted} before it"),
        })
    }

    fn name(&mut self) -> Result<&'a str> {
        let Token { class: Class::Name, text, .. } = self.next() else {
            return self.unexpected("a name");
        };
        self.at += 1;
        Ok(text)
    }

    fn new_name(&mut self) -> Result<&'a str> {
        let name = self.name()?;
        self.tokens[self.at - 1].class = Class::NewName;
        Ok(name)
    }

    fn remark(&mut self, remark: &'static str) {
        if !self.program.remarks.contains(&remark) {
            self.program.remarks.push(remark);
        }
    }

    fn list<T>(&mut self, end: &str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.accept(end) {
            items.push(item(self)?);
            if !self.accept(",") {
                self.expect(end)?;
                break;
            }
        }
        Ok(items)
    }

    /// Passes over a token, or a pair of brackets with all that is in it.
    fn skip(&mut self) -> Result<()> {
        let mut depth = 0;
        loop {
            match self.next().text {
                "(" | "[" | "{" | "[|" => depth += 1,
                ")" | "]" | "}" | "|]" if depth > 0 => depth -= 1,
                "" if depth > 0 => return self.unexpected("a closing bracket"),
                // After a missing `;`, the next item must not be lost.
                "" | ")" | "]" | "}" | "|]" | "constraint" | "solve" | "var" | ":" | "include"
                    if depth == 0 =>
                {
                    return self.unexpected("`;`");
                }
                _ => {}
            }
            self.at += 1;
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Passes over annotations, and tells whether they keep a declaration for the output.
    fn annotations(&mut self) -> Result<bool> {
        let mut is_output_only = false;
        while self.accept("::") {
            self.remark("Annotations are ignored.");
            let Token { class, text, line, .. } = self.next();
            require!(text != "promise_total", line, "`{text}` is not supported; remove it");
            is_output_only |= text == "output_only";
            self.skip()?;
            if class == Class::Name && matches!(self.next().text, "(" | "[") {
                self.skip()?;
            }
        }
        Ok(is_output_only)
    }

    fn item(&mut self) -> Result<()> {
        let Token { text, line, .. } = self.next();
        if self.accept("include") {
            let file = self.next().text;
            let stem = file.strip_prefix('"').and_then(|file| file.strip_suffix(".mzn\""));
            require!(
                LIBRARY.split(' ').any(|known| Some(known) == stem),
                line,
                "the include of {} is not supported; paste that file into the model",
                quoted(file)
            );
            self.program.has_include = true;
            self.at += 1;
        } else if self.accept("constraint") {
            self.annotations()?;
            let constraint = self.expression()?;
            self.program.constraints.push(constraint);
        } else if self.accept("solve") {
            self.annotations()?;
            let Token { text, line, .. } = self.next();
            require!(
                !matches!(text, "minimize" | "maximize"),
                line,
                "`{text}` is not supported; write `solve satisfy`, with a bound as a constraint"
            );
            self.expect("satisfy")?;
        } else if self.accept("output") || self.accept("annotation") {
            self.remark(match text {
                "output" => "Its `output` item is ignored, and all variables are shown.",
                _ => "Annotations are ignored.",
            });
            while !matches!(self.next().text, ";" | "") {
                self.skip()?;
            }
        } else if self.accept("predicate") || self.accept("test") || self.accept("function") {
            let mut result = match text {
                "function" => self.typed_name()?,
                _ => self.named(Domain::Bool, self.at)?,
            };
            result.is_variable |= text == "predicate";
            let parameters =
                if self.accept("(") { self.list(")", Self::declaration)? } else { Vec::new() };
            let result = self.defined(result)?;
            self.program.functions.push(Function { result, parameters });
        } else {
            let declaration = match self.accept("enum") {
                true => self.named(Domain::Enum, self.at - 1)?,
                false => self.typed_name()?,
            };
            let mut declaration = self.defined(declaration)?;
            // Such as the width of a column in the output.
            let tokens = &self.tokens[declaration.tokens.clone()];
            if !declaration.is_variable && tokens.iter().any(|token| token.class == Class::Float) {
                self.remark("Parameters that are computed with floats are passed over.");
                declaration.domain = Domain::Unused;
            }
            self.program.declarations.push(declaration);
        }
        Ok(())
    }

    fn named(&mut self, domain: Domain<'a>, start: usize) -> Result<Declaration<'a>> {
        let (name, indexes, tokens) = (self.new_name()?, Vec::new(), start..self.at);
        let (is_variable, is_set) = (false, false);
        Ok(Declaration { name, is_variable, indexes, is_set, domain, value: None, tokens })
    }

    fn typed_name(&mut self) -> Result<Declaration<'a>> {
        let (start, line, mut indexes) = (self.at, self.next().line, Vec::new());
        if self.accept("array") {
            self.expect("[")?;
            indexes = self.list("]", |parser| {
                if parser.accept("int") { Ok(None) } else { parser.expression().map(Some) }
            })?;
            require!(
                (1..=MOST_DIMENSIONS).contains(&indexes.len()),
                line,
                "an array has {} dimensions; give it 1 to {MOST_DIMENSIONS}",
                indexes.len()
            );
            self.expect("of")?;
        }
        let is_variable = !self.accept("par") && self.accept("var");
        let is_set = self.accept("set");
        if is_set {
            require!(!is_variable, line, "`var set` is not supported; use an array of `var bool`");
            self.expect("of")?;
        }
        let domain = match () {
            () if self.accept("int") => Domain::Int,
            () if self.accept("bool") => Domain::Bool,
            () if self.accept("string") || self.accept("ann") => Domain::Unused,
            () => Domain::Within(self.expression()?),
        };
        self.expect(":")?;
        Ok(Declaration { is_variable, indexes, is_set, ..self.named(domain, start)? })
    }

    fn defined(&mut self, mut declaration: Declaration<'a>) -> Result<Declaration<'a>> {
        if self.annotations()? {
            declaration.domain = Domain::Unused;
        }
        if self.accept("=") {
            declaration.value = Some(self.expression()?);
        }
        declaration.tokens.end = self.at;
        Ok(declaration)
    }

    fn declaration(&mut self) -> Result<Declaration<'a>> {
        let declaration = self.typed_name()?;
        self.defined(declaration)
    }

    fn since(&self, start: usize, form: Form<'a>) -> Expression<'a> {
        Expression { form, tokens: start..self.at }
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        require!(
            self.depth <= MOST_DEPTH,
            self.next().line,
            "the nesting is past the limit of {MOST_DEPTH} levels; split the expression"
        );
        Ok(())
    }

    fn expression(&mut self) -> Result<Expression<'a>> {
        self.operation(0)
    }

    /// An expression whose operators have at least this precedence.
    fn operation(&mut self, least: u8) -> Result<Expression<'a>> {
        let (start, depth) = (self.at, self.depth);
        self.deepen()?;
        let mut left = self.primary()?;
        while self.accept("[") {
            self.deepen()?;
            let indexes = self.list("]", |parser| match parser.accept("..") {
                true => Ok(parser.since(parser.at - 1, Form::Whole)),
                false => parser.expression(),
            })?;
            left = self.since(start, Form::Access(left.into(), indexes));
        }
        self.annotations()?;
        while least <= UNARY + 1 && self.accept("`") {
            self.deepen()?;
            let name = self.name()?;
            self.expect("`")?;
            let right = self.operation(UNARY + 2)?;
            left = self.since(start, Form::Call(name, vec![left, right]));
        }
        while let Some(level) = precedence(self.next().text).filter(|&level| level >= least) {
            let (mut operands, mut operators) = (vec![left], Vec::new());
            while precedence(self.next().text) == Some(level) {
                let Token { text, line, .. } = self.next();
                require!(
                    operators.is_empty() || !matches!(level, COMPARISON | RANGE),
                    line,
                    "`{text}` cannot be chained; write two parts with `/\\` between them"
                );
                require!(
                    text != "intersect" || operators.last().is_none_or(|&last| last == text),
                    line,
                    "versions of MiniZinc differ on how tightly `intersect` binds; add parentheses"
                );
                if text == "/" {
                    return self.unexpected("`div`");
                }
                self.at += 1;
                operators.push(text);
                operands.push(self.operation(level + 1)?);
            }
            left = self.since(start, Form::Chain(operands, operators));
        }
        self.depth = depth;
        Ok(left)
    }

    fn primary(&mut self) -> Result<Expression<'a>> {
        let (start, Token { class, text, line, .. }) = (self.at, self.next());
        self.at += 1;
        let form = match (class, text) {
            (Class::Integer, _) => Form::Integer(text.parse().map_err(|_| {
                fault!(line, "`{text}` is not a decimal number of 64 bits; write a smaller one")
            })?),
            (Class::Float, _) => Form::Float(text),
            (Class::String, _) => Form::String,
            (Class::Name, _) | (_, "_") if self.accept("(") => Form::Call(text, self.arguments()?),
            (Class::Name, _) => Form::Name(text),
            (_, "true" | "false") => Form::Bool(text == "true"),
            (_, "_") => Form::Blank,
            (_, "-" | "+" | "not") => Form::Unary(text, self.operation(UNARY)?.into()),
            (_, "(") => {
                let inner = self.expression()?;
                return self.expect(")").map(|()| inner);
            }
            (_, "[") => self.collection("]")?,
            (_, "{") => {
                let items = self.collection("}")?;
                Form::Set(self.since(start, items).into())
            }
            (_, "[|") => self.table()?,
            (_, "if") => self.branches()?,
            (_, "let") => self.locals()?,
            _ => {
                self.at = start;
                return self.unexpected("an expression");
            }
        };
        Ok(self.since(start, form))
    }

    fn collection(&mut self, end: &str) -> Result<Form<'a>> {
        if self.accept(end) {
            return Ok(Form::Array(Vec::new()));
        }
        let first = self.expression()?;
        if self.accept("|") {
            return Ok(Form::Comprehension(first.into(), self.clauses(end)?));
        }
        let mut items = vec![first];
        match self.accept(",") {
            true => items.extend(self.list(end, Self::expression)?),
            false => self.expect(end)?,
        }
        Ok(Form::Array(items))
    }

    fn table(&mut self) -> Result<Form<'a>> {
        let (mut rows, mut items) = (0, Vec::new());
        while !self.accept("|]") {
            let (line, before) = (self.next().line, items.len());
            items.push(self.expression()?);
            while self.accept(",") && !matches!(self.next().text, "|" | "|]") {
                items.push(self.expression()?);
            }
            require!(
                (items.len() - before) * rows == before,
                line,
                "this row differs in length from the first; make the rows equally long"
            );
            rows += 1;
            if self.next().text != "|]" {
                self.expect("|")?;
            }
        }
        Ok(Form::Table(rows, items))
    }

    fn clauses(&mut self, end: &str) -> Result<Vec<Clause<'a>>> {
        let generators = self.list(end, |parser| {
            let mut names = Vec::new();
            while names.is_empty() || parser.accept(",") {
                names.push(if parser.accept("_") { "_" } else { parser.new_name()? });
            }
            parser.expect("in")?;
            let mut clauses = vec![Clause::In(names, parser.expression()?)];
            if parser.accept("where") {
                clauses.push(Clause::Where(parser.expression()?));
            }
            Ok(clauses)
        })?;
        Ok(generators.into_iter().flatten().collect())
    }

    /// `f(i in S)(body)` is read as `f([body | i in S])`.
    fn arguments(&mut self) -> Result<Vec<Expression<'a>>> {
        let start = self.at;
        let names =
            (0..self.tokens.len()).find(|count| self.ahead(2 * count + 1) != ",").unwrap_or(0);
        let mut has_generators = self.ahead(2 * names + 1) == "in";
        if has_generators {
            self.at -= 1;
            self.skip()?;
            has_generators = self.next().text == "(";
            self.at = start;
        }
        if !has_generators {
            return self.list(")", Self::expression);
        }
        let clauses = self.clauses(")")?;
        self.expect("(")?;
        let body = self.expression()?;
        self.expect(")")?;
        Ok(vec![self.since(start, Form::Comprehension(body.into(), clauses))])
    }

    fn branches(&mut self) -> Result<Form<'a>> {
        self.deepen()?;
        let condition = self.expression()?;
        self.expect("then")?;
        let (then, start) = (self.expression()?, self.at);
        let otherwise = if self.accept("elseif") {
            let rest = self.branches()?;
            self.since(start, rest)
        } else {
            let last = match self.accept("else") {
                true => self.expression()?,
                false => self.since(start, Form::Bool(true)),
            };
            self.expect("endif")?;
            last
        };
        Ok(Form::If([condition, then, otherwise].into()))
    }

    fn locals(&mut self) -> Result<Form<'a>> {
        self.expect("{")?;
        let mut locals = Vec::new();
        while !self.accept("}") {
            locals.push(match self.accept("constraint") {
                true => Local::Constraint(self.expression()?),
                false => Local::Declaration(self.declaration()?.into()),
            });
            if self.next().text != "}" && !self.accept(",") {
                self.expect(";")?;
            }
        }
        self.expect("in")?;
        Ok(Form::Let(locals, self.expression()?.into()))
    }
}
