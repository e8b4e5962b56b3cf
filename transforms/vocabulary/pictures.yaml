# Words in the file name of a picture that shows neither the product nor the story.
site:
  any: [logo, logos, sitelogo, favicon, placeholder, sprite, sprites]
shop:
  any: [icon, icons, spinner, loading, badge, badges, banner, blank]
publisher:
  any: [default, fallback, svg]
