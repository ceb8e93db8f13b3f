params: {title: , text: }
label: $title
on:
  self.clicked: {read: {title: $title, text: $text}}
