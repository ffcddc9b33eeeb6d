// What the other templates share. printing.py gives each of them its data as JSON.
#let data = json(bytes(sys.inputs.data))

// Text in which `this` is code. A cell's name stays on one line.
#let prose(words) = {
  let cell-name = regex("\((\d+), (\d+)\)")
  let unbroken = words.replace(cell-name, found => found.text.replace(" ", "\u{a0}"))
  for (i, part) in unbroken.split("`").enumerate() {
    if calc.odd(i) { raw(part) } else { part }
  }
}

// Each is in a box, so that a name which runs from right to left does not take the id with it.
#let name-and-id(paper) = {
  let parts = (paper.name, paper.student).filter(part => part != "")
  parts.map(box).join(h(0.8em))
}
