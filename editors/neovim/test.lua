-- Drives the server with the setup that the manual gives. Run it with `sokotool` on the PATH:
--   nvim --clean --headless -l editors/neovim/test.lua

local root = vim.fs.dirname(vim.fs.dirname(vim.fs.dirname(vim.fs.abspath(arg[0]))))
local manual = table.concat(vim.fn.readfile(root .. "/docs/editors.md"), "\n")
assert(loadstring(manual:match("```lua\n(.-)```")))()

local folder = vim.fn.tempname()
vim.fn.mkdir(folder)

local function expect(what, actual, wanted)
  local is_met = vim.wait(60000, function()
    return vim.deep_equal(actual(), wanted)
  end, 10)
  assert(is_met, ("%s: %s, and not %s"):format(what, vim.inspect(actual()), vim.inspect(wanted)))
  io.write("ok: ", what, "\n")
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

--- Each finding as its rule and the text under it.
local function findings()
  return vim.tbl_map(function(found)
    return found.code .. " " .. vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  end, vim.diagnostic.get(0))
end

local function open(name, content)
  vim.fn.writefile(content, folder .. "/" .. name)
  vim.cmd.edit({ folder .. "/" .. name, bang = true })
  expect(name .. " has the server", function()
    return #vim.lsp.get_clients({ bufnr = 0 })
  end, 1)
end

local function ask(method, row, column)
  vim.api.nvim_win_set_cursor(0, { row, column })
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  return assert(client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 60000)).result
end

local function choose(title, row, column)
  vim.api.nvim_win_set_cursor(0, { row, column })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == title
    end,
  })
end

open("pack.xsb", { "; Küche 😀", "######", "#$  .#", "# @  #", "######" })
expect("a finding on its cell", findings, { "corner-deadlock $" })
expect("its rule is explained", function()
  return ask("textDocument/hover", 3, 1).contents.value:match("^%*%*(.-)%*%*")
end, "corner-deadlock")

choose("Suppress corner-deadlock for level 1", 3, 1)
expect("a suppression", findings, {})
vim.api.nvim_buf_set_lines(0, 2, 4, true, { "#@ $.#", "#    #" })
expect("findings as you type", findings, { "unused-suppression corner-deadlock" })
choose("Fix unused-suppression", 6, 20)
expect("a quick fix", lines, { "; Küche 😀", "######", "#@ $.#", "#    #", "######" })

choose("Solve level 1", 3, 1)
expect("a solution is inserted", function()
  return vim.list_slice(lines(), 6)
end, { "", "Solution 2/1", "rR" })
expect("the board after a step", function()
  return ask("textDocument/hover", 8, 0).contents.value:match("# @%$%.#")
end, "# @$.#")
expect("a symbol", function()
  return ask("textDocument/documentSymbol", 1, 0)[1].name
end, "Küche 😀")

vim.fn.writefile({ "max-width = 5" }, folder .. "/sokotool.toml")
expect("a new config", findings, { "too-large ######" })
vim.fn.delete(folder .. "/sokotool.toml")
vim.cmd.write()

-- Each of the first two edits is made for a text that is out of date when it arrives.
open("two.xsb", { "#####", "#@$.#", "#####", "", "######", "#@$ .#", "######" })
for number = 1, 2 do
  local command = { command = "sokotool.solve", arguments = { vim.uri_from_bufnr(0), number } }
  vim.lsp.get_clients({ bufnr = 0 })[1]:request("workspace/executeCommand", command, function() end)
end
vim.api.nvim_buf_set_lines(0, 0, 0, true, { "; Typed meanwhile", "" })
expect("two solutions while typing", function()
  return table.concat(lines(), "|")
end, "; Typed meanwhile||#####|#@$.#|#####||Solution 1/1|R||######|#@$ .#|######||Solution 2/2|RR")
vim.cmd.write()

open("stray.xsb", { "; a\rb", "######", "#@ $.#", "######", "Solution: Rr", "; the end" })
vim.lsp.buf.code_action({ apply = true, context = { only = { "source.fixAll" }, diagnostics = {} } })
expect("an edit below a lone carriage return", function()
  return vim.list_slice(lines(), #lines() - 2)
end, { "######", "Solution: rR", "; the end" })
vim.cmd.write()

open("indented.sok", { "", "  #####", "  #@$.#", "  #####" })
vim.lsp.buf.format({ timeout_ms = 60000 })
expect("formatting", lines, { "#####", "#@$.#", "#####" })
vim.cmd.write()

open("one.sok.json", { '{"version": 1, "levels": [{"title": "😀é", "rows": ["#####", "#$ .#", "# @ #", "#####"]}]}' })
expect("a column after wide characters", findings, { "corner-deadlock $" })
