#let data = json(bytes(sys.inputs.data))

// Text in which `this` is code. A cell's name stays on one line.
#let prose(words) = {
  let kept = words.replace(regex("\((\d+), (\d+)\)"), found => found.text.replace(" ", "\u{a0}"))
  for (n, part) in kept.split("`").enumerate() { if calc.odd(n) { raw(part) } else { part } }
}

// Each is in a box, so that a name which runs from right to left does not take the id with it.
#let sitter(paper) = (paper.name, paper.student).filter(part => part != "").map(box).join(h(0.8em))
