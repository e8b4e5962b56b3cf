"""The Scrapy spider: finds pages, fetches them politely, and renders them in Chromium."""
