std = "lua54"
max_line_length = 120

files["tests/**/*_spec.lua"] = { std = "+busted" }

-- Typings declare functions with empty bodies, and classes that nothing in the file reads.
files["lua/graze/meta"] = { unused = false, unused_args = false, ignore = { "241" } }
