// Sets the sheets, or their key. All that it prints comes from `data`, as text.

#let data = json(bytes(sys.inputs.data))
#let soft = luma(85)
#let faint(body) = text(fill: soft, size: 9pt, body)
#let parts(node, ..tags) = node.children.filter(child => type(child) != str and child.tag in tags.pos())

#let length(node) = if type(node) == str { node.len() } else { node.children.map(length).sum(default: 0) }

#let maths(node, in-fraction: false) = {
  if type(node) == str { return node }
  // A fraction cannot be broken across lines, so one that is too long for a line has no bar.
  let is-stacked = node.tag == "mfrac" and node.children.all(part => length(part) < 75)
  let inner = node.children.map(child => maths(child, in-fraction: in-fraction or is-stacked))
  let whole = inner.join(default: [])
  let sign = if type(whole) == str and whole.clusters().len() == 1 { symbol(whole) } else { whole }
  let tag = node.tag
  if tag == "mi" { if "mathvariant" in node { math.upright(sign) } else { [#sign] } }
  else if tag == "mo" { if whole in ("\u{2061}", "\u{2062}", "\u{2063}") { [] } else { [#sign] } }
  else if is-stacked { if in-fraction { math.frac(..inner) } else { math.display(math.frac(..inner)) } }
  else if tag == "mfrac" { inner.map(part => [#symbol("[")#part#symbol("]")]).join(math.class("binary", symbol("/"))) }
  else if tag == "msqrt" { math.sqrt(whole) }
  else if tag in ("msub", "munder") { math.attach(inner.at(0), b: inner.at(1)) }
  else if tag == "msup" { math.attach(inner.at(0), t: inner.at(1)) }
  else if tag in ("msubsup", "munderover") { math.attach(inner.at(0), b: inner.at(1), t: inner.at(2)) }
  else if tag == "mover" {
    let above = node.children.at(1).children.at(0, default: "")
    if above in ("^", "ˆ", "\u{302}") { math.hat(inner.at(0)) }
    else if above in ("¯", "‾", "\u{304}", "\u{305}") { math.overline(inner.at(0)) }
    else { math.attach(math.limits(inner.at(0)), t: inner.at(1)) }
  }
  else if tag == "mspace" { h(.17em) }
  else if tag == "mtable" { math.mat(delim: none, ..node.children.map(row => row.children.map(maths))) }
  else { [#whole] }
}

#let prose(node) = {
  if type(node) == str { return node }
  let tag = node.tag
  if tag == "math" { return math.equation(maths(node)) }
  if tag == "table" {
    let rows = parts(node, "thead", "tbody").map(part => parts(part, "tr")).flatten()
    let cells = rows.map(row => parts(row, "th", "td").map(prose))
    let is-grid = node.at("class", default: "") == "grid"
    let rule(weight) = if is-grid { () } else { (table.hline(stroke: weight),) }
    let caption = parts(node, "caption").map(prose).join()
    let body = table(
      columns: cells.at(0).len(),
      align: if is-grid { center + horizon } else { left },
      inset: if is-grid { 7pt } else { (x: 6pt, y: 3.2pt) },
      stroke: (x, y) => if is-grid and x > 0 and y > 0 { .5pt },
      ..rule(.8pt), ..cells.at(0), ..rule(.4pt), ..cells.slice(1).flatten(), ..rule(.8pt),
    )
    return box(inset: (x: 7pt, y: 4pt), baseline: top, stack(spacing: 5pt, faint(caption), text(size: 10pt, body)))
  }
  if tag == "img" {
    if node.svg == none { return node.at("alt", default: "") }
    return layout(room => {
      let picture = image(bytes(node.svg), alt: node.alt)
      let width = calc.min(measure(picture).width * 0.7, room.width)
      align(center, image(bytes(node.svg), alt: node.alt, width: width))
    })
  }
  let body = node.children.map(prose).join(default: [])
  if tag == "p" { block(width: 100%, body) }
  else if tag == "div" { block(width: 100%, align(center, body)) }
  else if tag == "br" { linebreak() }
  else if tag == "em" { emph(body) }
  else if tag == "strong" { strong(body) }
  else if tag in ("h1", "h2", "h3", "h4") { block(strong(body)) }
  else if tag == "ul" { list(..parts(node, "li").map(prose)) }
  else if tag == "ol" { enum(..parts(node, "li").map(prose)) }
  else if tag == "code" { text(font: "DejaVu Sans Mono", size: .85em, body) }
  else { [#body] }
}

#let tick(radius: 1pt) = box(width: 9pt, height: 9pt, stroke: .6pt, radius: radius, baseline: 1pt)

#let blank(step) = {
  let label = [#prose(step.label) #if step.about.children != () [\ #faint(prose(step.about))]]
  let frame(width) = rect(width: width, height: 25pt, radius: 2pt, stroke: if step.final { 1.2pt } else { .5pt })
  if step.options != () {
    label
    for (letter, option) in step.options {
      block(above: 7pt, grid(columns: 3, gutter: 6pt, tick(radius: 5pt), strong(letter), prose(option)))
    }
  } else if step.picks != () {
    label
    for (group, picks) in step.picks {
      block(above: 7pt, {
        if group.children != () { box(width: auto, faint(prose(group))); h(8pt) }
        picks.map(pick => box[#tick() #prose(pick)]).join(h(11pt, weak: true) + " ")
      })
    }
  } else if step.type == "formula" {
    label
    block(above: 6pt, frame(100%))
  } else {
    grid(columns: (1fr, 5.2cm), gutter: 10pt, align: horizon, label, frame(100%))
  }
}

#let worked(step) = {
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  if step.type in ("selection", "choice", "formula") [#prose(step.label) \ ]
  prose(step.solution)
  if step.mistakes != () {
    block(above: 8pt, faint(step.mistakes.map(((name, value)) => [#emph(name): #prose(value)]).join([. ]) + [.]))
  }
}

#let question(number, problem) = {
  block(sticky: true, above: 20pt, below: 9pt)[
    #text(size: 12.5pt, weight: "bold")[#number. #prose(problem.title)] #h(1fr) #faint(problem.points)
  ]
  if not data.is_key { block(breakable: length(problem.statement) > 1500, prose(problem.statement)) }
  if problem.rule != "" { block(sticky: true, faint(problem.rule)) }
  for (place, step) in problem.steps.enumerate(start: 1) {
    let body = if data.is_key { worked(step) } else { blank(step) }
    let is-numeric = step.type not in ("selection", "choice", "formula") and not data.is_key
    let index = if problem.steps.len() > 1 { text(fill: soft)[(#place)] }
    block(breakable: false, above: 9pt, grid(columns: (22pt, 1fr), align: if is-numeric { horizon } else { top }, index, body))
  }
}

#set document(title: data.title, date: datetime.today())
#set text(size: if data.is_key { 10pt } else { 11pt }, lang: "en", region: "gb")
#set par(leading: .62em)
#show block: set par(spacing: .9em)

#for (place, sheet) in data.sheets.enumerate() {
  // The page counter will not do: each sheet's would wait on the last one's, and never settle.
  let (start, end) = ("start", "end").map(name => label(name + str(place)))
  let page-number(at) = locate(at).page() - locate(start).page() + 1
  let pin(name) = block(height: 0pt, spacing: 0pt)[#metadata(none)#name]
  let code = text(font: "DejaVu Sans Mono", weight: "bold", sheet.code)
  let footer = context faint[#if data.is_key [Key #h(1em)]#sheet.name #h(1fr) #code · #page-number(here())]
  set page(paper: data.size, margin: (x: 2cm, y: 2cm), footer: footer)
  pin(start)
  grid(
    columns: (1fr, auto),
    gutter: 12pt,
    align: horizon,
    stack(
      spacing: 11pt,
      text(size: 17pt, weight: "bold")[#if data.is_key [Key: ]#data.title],
      if sheet.name != "" { text(size: 13pt, sheet.name) }
      else if not data.is_key { pad(top: 9pt)[Name #box(width: 9cm, stroke: (bottom: .5pt))] },
    ),
    box(stroke: .8pt, radius: 3pt, inset: 8pt, text(size: 12pt, code)),
  )
  line(length: 100%, stroke: .5pt)
  for (number, problem) in sheet.problems.enumerate(start: 1) {
    if data.is_key { question(number, problem) } else {
      // A problem stays on one page with its numbers, unless it is too long for any.
      v(22pt, weak: true)
      layout(room => {
        let whole = question(number, problem)
        block(breakable: measure(whole, width: room.width).height > room.height * .95, whole)
      })
    }
  }
  // Printed on both sides, no leaf is shared by two students.
  if not data.is_key {
    pin(end)
    context if calc.odd(page-number(end)) {
      pagebreak()
      faint[This page is for your working.]
    }
  }
}
