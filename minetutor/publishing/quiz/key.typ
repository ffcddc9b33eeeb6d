#import "common.typ": *
#set document(title: data.name + ": key", date: none)
#set page(paper: "a4", flipped: data.legend.len() > 7, margin: 14mm, numbering: "1")
#set text(size: 10pt)

#counter(page).update(data.first_page)

#if data.first_page == 1 [
  = #data.name: key

  The right answer is in bold. Below it are the likely wrong ones, each with a number in brackets, and the list at the end says what that means. key.csv has the working.
]

#let wrong-answer((given, meaning)) = box[#given~\[#meaning\]]

#let answers(cell) = {
  text(size: 13pt, strong(cell.answer))
  linebreak()
  text(size: 8pt, cell.wrong.map(wrong-answer).join("  "))
}

#let table-row(paper) = {
  let whose = table.cell(breakable: false)[#raw(paper.code) \ #name-and-id(paper)]
  (whose, ..paper.cells.map(answers))
}

#table(
  columns: (38mm, ..data.legend.map(_ => 1fr)),
  align: (left, ..data.legend.map(_ => center)),
  stroke: 0.4pt,
  table.header([*Paper*], ..range(data.legend.len()).map(i => [*#(i + 1)*])),
  ..data.rows.map(table-row).flatten(),
)

#if data.is_last [
  #pagebreak()
  = What the wrong answers mean

  #for (i, question) in data.legend.enumerate() [
    == #(i + 1). #question.title
    #enum(numbering: "[1]", ..question.meanings.map(prose))
  ]
]
