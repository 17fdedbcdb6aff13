// Turns STEP and IGES into glTF, in metres and with the file's own axes. src/assets/converted.cpp has the protocol.
#include <sys/prctl.h>

#include <BRepBndLib.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <BRep_Tool.hxx>
#include <Bnd_Box.hxx>
#include <IGESCAFControl_Reader.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <RWGltf_CafWriter.hxx>
#include <STEPCAFControl_ExternFile.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <TDocStd_Document.hxx>
#include <TopExp_Explorer.hxx>
#include <TopoDS.hxx>
#include <XCAFApp_Application.hxx>
#include <XCAFDoc_DocumentTool.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <algorithm>
#include <csignal>
#include <filesystem>
#include <format>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

namespace {

namespace fs = std::filesystem;
using Document = opencascade::handle<TDocStd_Document>;

constexpr double tolerance = 0.0005;  // of a part's diagonal: how far a triangle may stray from its surface
constexpr double widest_angle = 0.3;  // radians between neighbouring facets

struct Report {
    std::vector<std::string> files;
    std::vector<std::string> warnings;
};

// An assembly may keep its parts in other files, which the reader opens by itself.
void read_step(const fs::path& input, const std::set<fs::path>& refused, const Document& document, Report& report) {
    STEPCAFControl_Reader reader;
    std::ifstream text(input, std::ios::binary);
    if (text.peek() == 0xef) text.ignore(3);  // a byte order mark
    if (reader.ReadStream(input.c_str(), text) != IFSelect_RetDone)
        throw std::runtime_error("not a STEP file, or a damaged one");
    if (!reader.Transfer(document)) throw std::runtime_error("the STEP file holds no shapes");
    for (const auto& other : reader.ExternFiles()) {
        const fs::path file = (input.parent_path() / other->GetName()->ToCString()).lexically_normal();
        report.files.push_back(file);
        if (refused.contains(file))
            throw std::runtime_error(
                std::format("its part {} lies where a model may not read; give --root", file.string()));
    }
}

void read_iges(const fs::path& input, const Document& document) {
    IGESCAFControl_Reader reader;
    reader.SetReadVisible(true);
    if (reader.ReadFile(input.c_str()) != IFSelect_RetDone || !reader.Transfer(document))
        throw std::runtime_error("not an IGES file, or one that is damaged or holds no shapes");
}

// Each part by its own size, so that a screw is as round as the machine that it is in.
void triangulate(const Document& document, Report& report) {
    NCollection_Sequence<TDF_Label> labels;
    XCAFDoc_DocumentTool::ShapeTool(document->Main())->GetShapes(labels);
    std::size_t faces = 0;
    std::size_t failures = 0;
    for (const TDF_Label& label : labels) {
        if (XCAFDoc_ShapeTool::IsAssembly(label)) continue;
        const TopoDS_Shape part = XCAFDoc_ShapeTool::GetShape(label);
        Bnd_Box box;
        BRepBndLib::Add(part, box, false);
        if (box.IsVoid()) continue;
        const BRepMesh_IncrementalMesh mesher(part, tolerance * std::sqrt(box.FinitePart().SquareExtent()), false,
                                              widest_angle, true);
        for (TopExp_Explorer face(part, TopAbs_FACE); face.More(); face.Next(), ++faces) {
            TopLoc_Location place;
            failures += BRep_Tool::Triangulation(TopoDS::Face(face.Current()), place).IsNull();
        }
    }
    if (faces == failures) {
        const auto missing = std::ranges::find_if(report.files, [](const fs::path& file) { return !exists(file); });
        if (missing == report.files.end()) throw std::runtime_error("it holds no surfaces");
        throw std::runtime_error(std::format("its parts are in other files, such as {}, which is not found",
                                             fs::path(*missing).filename().string()));
    }
    if (failures > 0)
        report.warnings.push_back(std::format("{} of its {} faces are damaged, and left out", failures, faces));
}

void convert(const fs::path& input, const fs::path& folder, const std::set<fs::path>& refused) {
    Document document;
    XCAFApp_Application::GetApplication()->NewDocument("BinXCAF", document);
    XCAFDoc_DocumentTool::SetLengthUnit(document, 0.001);  // the library's own tolerances suit millimetres
    Report report;
    const std::string extension = input.extension();
    extension.contains('g') || extension.contains('G') ? read_iges(input, document)
                                                       : read_step(input, refused, document, report);
    triangulate(document, report);

    RWGltf_CafWriter writer((folder / "model.glb").c_str(), true);
    writer.ChangeCoordinateSystemConverter().SetInputLengthUnit(0.001);
    writer.SetMergeFaces(true);
    writer.SetNodeNameFormat(RWMesh_NameFormat_ProductOrInstance);
    if (!writer.Perform(document, {}, {})) throw std::runtime_error("its model cannot be written");
    std::ofstream(folder / "report.json")
        << nlohmann::json{{"files", report.files}, {"warnings", report.warnings}}.dump(
               -1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

int main(int count, char** words) try {
    if (count < 3) throw std::runtime_error("usage: lambent-cad INPUT FOLDER [REFUSED_FILE...]");
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // a batch's limits end the process that started this one
    Message::DefaultMessenger()->ChangePrinters().Clear();
    convert(words[1], words[2], {words + 3, words + count});
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
