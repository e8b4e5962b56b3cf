name: book
fields:
  title: text
  author: person
  price: price
  was: {tagger: regular-price, optional: true}
  url: link
