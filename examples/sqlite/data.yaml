# The one folder that SQLite may use, under the working directory.
version: 1
compartments:
  sqlite:
    folders: [{path: data, access: read-write}]
