#import "common.typ": *
#set document(title: data.name, date: none)
#set text(size: 11pt)
#show raw: set text(size: 9pt)

#let code-and-board(item) = {
  let parts = ()
  if item.code != "" { parts.push(raw(item.code, block: true)) }
  if item.board != "" { parts.push(image(bytes(item.board), alt: item.alt)) }
  grid(columns: (auto, 1fr), gutter: 6mm, ..parts)
}

#let choices(item) = enum(
  numbering: number => strong(numbering("A", number)),
  spacing: 3mm,
  body-indent: 3mm,
  ..item.choices.map(prose),
)

#let answer-box(number) = {
  let caption = text(size: 8pt)[Answer #number]
  rect(width: 24mm, height: 16mm, stroke: 1pt, align(top + left, caption))
}

#let question(number, item) = block(
  breakable: false,
  width: 100%,
  above: 5mm,
  stroke: (top: 0.5pt),
  inset: (top: 3mm),
  {
    [*#number. #item.title.* #prose(item.prompt)]
    code-and-board(item)
    grid(columns: (1fr, auto), gutter: 4mm, choices(item), answer-box(number))
    v(20mm) // for working
  },
)

// The code is on every side, even an empty one. `start` is the label on the paper's first side.
#let page-header(paper, start) = {
  let side = context (here().page() - locate(start).page() + 1)
  text(size: 9pt)[#box(data.name) #h(1fr) #name-and-id(paper) #h(1fr) #raw(paper.code), side #side]
}

#let blank(width) = box(width: width, stroke: (bottom: 0.5pt))

#for paper in data.papers {
  let start = label(paper.code)
  set page(
    paper: "a4",
    margin: (x: 17mm, top: 22mm, bottom: 14mm),
    header: page-header(paper, start),
  )
  [#heading(outlined: false, data.name)#start]
  if paper.student == "" {
    block(above: 7mm)[Name: #blank(1fr) #h(4mm) Id: #blank(45mm)]
  } else {
    text(size: 13pt, name-and-id(paper))
  }
  par[Answer all #paper.items.len() questions. Write one letter or one number in each box, and use any other space for working. A cell is (row, column), and both are counted from 0. A 3×4 board has 3 rows.]
  for (i, item) in paper.items.enumerate() { question(i + 1, item) }
  align(center)[_This is the end of the paper._]
  pagebreak(to: "odd", weak: true) // Each paper begins a new sheet.
}
