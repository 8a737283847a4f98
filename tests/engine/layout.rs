//! No files of `src` import each other in a circle, and each folder imports only from those before it.
//!
//! This reads text as rustfmt leaves it, and sees paths but not method calls. A re-export is no
//! import, and a file's own tests are left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const ITEM_KINDS: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];

/// As in `docs/code-map.md`. Folders in one row do not know each other.
const ORDER: [&[&str]; 17] = [
    &["src/game"],
    &["src/limits"],
    &["src/engine/errors"],
    &["src/engine"],
    &["src/engine/stream"],
    &["src/engine/graph"],
    &["src/engine/numbered"],
    &["src/engine/guard"],
    &["src/engine/impartial", "src/engine/chance"],
    &["src/engine/expectimax"],
    &["src/engine/retrograde"],
    &["src/engine/search"],
    &["src/engine/puzzle"],
    &["src/engine/proof", "src/engine/audit"],
    &["src"],
    &["src/taxman", "src/boxes"],
    &["src/bin"],
];

#[derive(Default)]
struct Module {
    /// The last word of each path that `use` brings in, or what follows its `as`, and the path.
    uses: Vec<(String, String)>,
    /// The paths of its private `use`s, and every path and word in the rest of its code.
    mentions: BTreeSet<String>,
    items: BTreeSet<String>,
}

/// By the path of the file, with no `.rs` or `/mod.rs`. A crate's root goes by its folder.
struct Modules(BTreeMap<PathBuf, Module>);

fn words(code: &str) -> impl Iterator<Item = String> {
    let words = code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    words.map(|word| word.trim_matches(':').into())
}

/// The name that `line` defines, if it begins an item of the file itself.
fn item_name(line: &str) -> Option<String> {
    let is_kind = |word: &String| ITEM_KINDS.contains(&word.as_str());
    let mut words = words(line).skip_while(|word| !is_kind(word));
    words.find(|word| !line.starts_with(' ') && !word.is_empty() && !is_kind(word))
}

/// The paths of a `use` tree, such as `a::b` and `a::c as d` for `a::{b, c as d}`.
fn flatten(tree: &str) -> Vec<String> {
    let (mut paths, mut stems) = (Vec::new(), Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',', ';']) {
        match piece.split_at(piece.len() - 1) {
            (stem, "{") => stems.push(stem.trim()),
            (leaf, _) if !leaf.trim().is_empty() => paths.push(stems.concat() + leaf.trim()),
            _ => {}
        }
        stems.truncate(stems.len() - usize::from(piece.ends_with('}')));
    }
    paths
}

impl Module {
    fn parse(text: &str) -> Self {
        let mut module = Self::default();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let mut lines = lines.map(|line| line.split("//").next().unwrap());
        while let Some(line) = lines.next() {
            let is_public = line.starts_with("pub");
            let visibility = line.split(' ').next().filter(|_| is_public);
            let item = line[visibility.map_or(0, str::len)..].trim();
            if item.starts_with("mod ") {
                continue;
            }
            let tree = item.strip_prefix("use ");
            let Some(tree) = tree.filter(|tree| tree.ends_with([';', '{'])) else {
                (module.mentions).extend(line.split('"').step_by(2).flat_map(words));
                module.items.extend(item_name(line));
                continue;
            };
            let mut tree = tree.to_owned();
            while !tree.ends_with(';') {
                tree += lines.next().unwrap();
            }
            for path in flatten(&tree) {
                let name = path.replace("::self", "");
                let path = name.split(" as ").next().unwrap();
                (module.mentions).extend((!is_public).then(|| path.into()));
                (module.uses).push((name.rsplit([':', ' ']).next().unwrap().into(), path.into()));
            }
        }
        module
    }
}

impl Modules {
    fn read(folder: &Path) -> Self {
        let mut modules = BTreeMap::new();
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = match path.file_name().unwrap().to_str().unwrap() {
                "mod.rs" | "lib.rs" | "main.rs" => folder.into(),
                _ => path.with_extension(""),
            };
            if path.is_dir() {
                modules.extend(Self::read(&path).0);
            } else {
                modules.insert(name, Module::parse(&fs::read_to_string(path).unwrap()));
            }
        }
        Self(modules)
    }

    /// The module that defines the item which `path` names in the module `here`. Imports can lead
    /// round for ever through a `*`, so `tried` has the look-ups made so far.
    fn home(&self, here: &Path, path: &str, tried: &mut BTreeSet<PathBuf>) -> Option<PathBuf> {
        let (first, rest) = path.split_at(path.find("::").unwrap_or(path.len()));
        if let Some(next) = self.step(here, first).filter(|_| !rest.is_empty()) {
            return self.home(&next, &rest[2..], tried);
        }
        let module = &self.0[here];
        if module.items.contains(first) {
            return Some(here.into());
        }
        tried.insert(here.join(first)).then_some(())?;
        module.uses.iter().find_map(|(name, used)| {
            let whole = match used.strip_suffix('*') {
                Some(stem) => format!("{stem}{path}"),
                None => (name == first).then(|| format!("{used}{rest}"))?,
            };
            self.home(here, &whole, tried)
        })
    }

    /// The module that `word` names in the module `here`.
    fn step(&self, here: &Path, word: &str) -> Option<PathBuf> {
        let is_module = |path: &&Path| self.0.contains_key(*path);
        let child = here.join(word);
        let next = match word {
            "self" => here,
            "super" => here.parent()?,
            "crate" => here.ancestors().take_while(is_module).last()?,
            _ => &child,
        };
        is_module(&next).then(|| next.into())
    }

    fn imports(&self) -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
        let imports = |(here, module): (&PathBuf, &Module)| {
            let homes = (module.mentions.iter())
                .filter_map(|path| self.home(here, path, &mut BTreeSet::new()));
            (here.clone(), homes.filter(|home| home != here).collect())
        };
        self.0.iter().map(imports).collect()
    }

    /// The imports from a folder that comes later, or from one game into the other.
    fn misplaced(&self) -> Vec<[PathBuf; 2]> {
        let place = |path: &Path| {
            let mut folders = path.ancestors().map(|it| {
                ORDER
                    .iter()
                    .position(|row| row.iter().any(|folder| it == Path::new(folder)))
                    .map(|row| (row, it.to_owned()))
            });
            let (row, folder) = folders.find_map(|found| found).unwrap();
            assert!(
                path.parent() == Some(&folder)
                    || path == folder
                    || !["src", "src/engine"].contains(&folder.to_str().unwrap()),
                "{path:?} is not in the order"
            );
            (row, folder)
        };
        let pairs = self
            .imports()
            .into_iter()
            .flat_map(|(here, homes)| homes.into_iter().map(move |home| [here.clone(), home]));
        pairs
            .filter(|[here, home]| place(here) != place(home) && place(here).0 <= place(home).0)
            .collect()
    }

    /// Each largest set of modules that all lead to each other.
    fn circles(&self) -> BTreeSet<Vec<PathBuf>> {
        let mut reach = self.imports();
        for middle in self.0.keys() {
            let beyond = reach[middle].clone();
            for reached in reach.values_mut().filter(|set| set.contains(middle)) {
                reached.extend(beyond.iter().cloned());
            }
        }
        let circle = |here: &PathBuf| -> Vec<PathBuf> {
            let leads_back = |other: &&PathBuf| reach[*other].contains(here);
            reach[here].iter().filter(leads_back).cloned().collect()
        };
        let circles = self.0.keys().map(circle);
        circles.filter(|circle| !circle.is_empty()).collect()
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = Modules::read(Path::new("src")).circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn folders_import_only_from_those_before_them() {
    let misplaced = Modules::read(Path::new("src")).misplaced();
    assert!(misplaced.is_empty(), "{misplaced:#?}");
}

#[test]
fn an_import_against_the_order_is_found() {
    for (user, used, count) in [
        ("limits", "game", 0),
        ("game", "limits", 1),
        ("boxes", "taxman", 1),
    ] {
        let files = [
            ("src".into(), String::new()),
            (format!("src/{used}"), "pub struct A;".into()),
            (format!("src/{user}"), format!("use crate::{used}::A;")),
        ];
        let modules = Modules(
            files
                .map(|(at, text)| (at.into(), Module::parse(&text)))
                .into(),
        );
        assert_eq!(modules.misplaced().len(), count, "{user}");
    }
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let root = "mod a;\nmod b;\npub use a::*;\npub use b::B as C;\nconst N: u8 = 1;\nfn f(_: C) {}";
    for (b, circle) in [
        ("use super::a::A;", "a b"),
        ("use crate::{\n    a::{self as z, A},\n};", "a b"),
        ("use super::a;\nfn g(_: a::A) {}", "a b"),
        ("fn g() {\n    super::A::new();\n}", "a b"),
        ("use super::N;", "src b"),
        (
            "// use super::A;\nmod tests {\n    use super::super::A;",
            "",
        ),
    ] {
        let b = format!("pub struct B;\n{b}");
        let a = "use super::C;\npub struct A;";
        let files = [("src", root), ("src/a", a), ("src/b", &b)];
        let modules = Modules(
            files
                .map(|(at, text)| (at.into(), Module::parse(text)))
                .into(),
        );
        let found = Vec::from_iter(modules.circles()).concat();
        let names = found
            .iter()
            .map(|at| at.file_name().unwrap().to_str().unwrap());
        assert_eq!(names.collect::<Vec<_>>().join(" "), circle, "{b}");
    }
}
