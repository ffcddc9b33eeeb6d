#import "common.typ": *
#set document(title: data.name, date: none)
#set text(size: 11pt)
#show raw: set text(size: 9pt)

#let question(number, item) = block(breakable: false, width: 100%, above: 5mm, stroke: (top: 0.5pt), inset: (top: 3mm), {
  [*#number. #item.title.* #prose(item.prompt)]
  let parts = ()
  if item.code != "" { parts.push(raw(item.code, block: true)) }
  if item.board != "" { parts.push(image(bytes(item.board), alt: item.alt)) }
  grid(columns: (auto, 1fr), gutter: 6mm, ..parts)
  let choices = enum(numbering: n => strong(numbering("A", n)), spacing: 3mm, body-indent: 3mm, ..item.choices.map(prose))
  let answer = rect(width: 24mm, height: 16mm, stroke: 1pt, align(top + left, text(size: 8pt)[Answer #number]))
  grid(columns: (1fr, auto), gutter: 4mm, choices, answer)
  v(20mm) // for working
})

#for paper in data.papers {
  let start = label(paper.code)
  // The code is on every side, even an empty one, and each paper begins a new sheet.
  set page(
    paper: "a4",
    margin: (x: 17mm, top: 22mm, bottom: 14mm),
    header: text(size: 9pt)[#box(data.name) #h(1fr) #sitter(paper) #h(1fr) #raw(paper.code), side #context (here().page() - locate(start).page() + 1)],
  )
  [#heading(outlined: false, data.name)#start]
  if paper.student == "" { block(above: 7mm)[Name: #box(width: 1fr, stroke: (bottom: 0.5pt)) #h(4mm) Id: #box(width: 45mm, stroke: (bottom: 0.5pt))] } else { text(size: 13pt, sitter(paper)) }
  par[Answer all #paper.items.len() questions. Write one letter or one number in each box, and use any other space for working. A cell is (row, column), and both are counted from 0. A 3×4 board has 3 rows.]
  for (n, item) in paper.items.enumerate() { question(n + 1, item) }
  align(center)[_This is the end of the paper._]
  pagebreak(to: "odd", weak: true)
}
