"Command-line arguments: declare them with `@add_arg_table!`, and read them with `parse_args`."
module ArgParse

using Base: isexpr

export ArgParseSettings, ArgParseError, ArgParseSettingsError, @add_arg_table!, @add_arg_table, add_arg_table!, add_arg_table,
    add_arg_group!, add_arg_group, set_default_arg_group!, import_settings!, parse_args, usage_string

include("settings.jl")
include("parsing.jl")
include("help.jl")

end
