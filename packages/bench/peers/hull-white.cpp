// QuantLib on the workloads of suites/hull-white.ts. One thread; prints one JSON object.
#include <ql/indexes/iborindex.hpp>
#include <ql/currencies/america.hpp>
#include <ql/math/optimization/levenbergmarquardt.hpp>
#include <ql/models/shortrate/calibrationhelpers/swaptionhelper.hpp>
#include <ql/models/shortrate/onefactormodels/hullwhite.hpp>
#include <ql/pricingengines/swaption/jamshidianswaptionengine.hpp>
#include <ql/models/shortrate/onefactormodels/gsr.hpp>
#include <ql/pricingengines/swaption/fdhullwhiteswaptionengine.hpp>
#include <ql/pricingengines/swaption/gaussian1dswaptionengine.hpp>
#include <ql/quotes/simplequote.hpp>
#include <ql/termstructures/yield/flatforward.hpp>
#include <ql/time/calendars/nullcalendar.hpp>
#include <ql/time/daycounters/simpledaycounter.hpp>

#include <cstdio>

#include "timing.hpp"

using namespace QuantLib;

int main() {
  const Date today(4, January, 2027);
  Settings::instance().evaluationDate() = today;
  const SimpleDayCounter wholeYears;
  Handle<YieldTermStructure> curve(ext::make_shared<FlatForward>(today, 0.04, wholeYears));
  auto index = ext::make_shared<IborIndex>("annual", Period(1, Years), 0, USDCurrency(), NullCalendar(), Unadjusted, false, wholeYears, curve);
  auto model = ext::make_shared<HullWhite>(curve, 0.1, 0.01);
  auto engine = ext::make_shared<JamshidianSwaptionEngine>(model);

  // The instruments are built outside the timings.
  std::vector<ext::shared_ptr<CalibrationHelper>> helpers;
  std::vector<ext::shared_ptr<Swaption>> swaptions;
  for (int expiry = 1; expiry <= 10; ++expiry)
    for (int tenor = 1; tenor <= 10; ++tenor) {
      Handle<Quote> vol(ext::make_shared<SimpleQuote>(0.012 - 0.0002 * expiry - 0.0001 * tenor));
      auto helper = ext::make_shared<SwaptionHelper>(Period(expiry, Years), Period(tenor, Years), vol, index, Period(1, Years), wholeYears, wholeYears,
                                                curve, BlackCalibrationHelper::RelativePriceError, Null<Real>(), 1.0, Normal);
      helper->setPricingEngine(engine);
      helper->modelValue();
      helpers.push_back(helper);
      swaptions.push_back(helper->swaption());
    }

  double swaptionSum = 0, optionSum = 0;
  double swaptionSeconds = measureBestSeconds(20, [&] {
    swaptionSum = 0;
    for (auto& swaption : swaptions) {
      swaption->recalculate();
      swaptionSum += swaption->NPV();
    }
  });
  double optionSeconds = measureBestSeconds(20, [&] {
    optionSum = 0;
    for (int expiry = 1; expiry <= 10; ++expiry)
      for (int tenor = 1; tenor <= 10; ++tenor) optionSum += model->discountBondOption(Option::Call, 0.8, expiry, expiry + tenor);
  });
  // One year into nine, at the money, with annual exercise.
  auto swap = swaptions[8]->underlying();
  std::vector<Date> exerciseDates(swap->fixedSchedule().begin(), swap->fixedSchedule().end() - 1);
  Swaption bermudan(swap, ext::make_shared<BermudanExercise>(exerciseDates));
  double bermudanSeconds = 1e30, bermudanPrice = 0;
  const ext::shared_ptr<PricingEngine> bermudanEngines[] = {
      ext::make_shared<FdHullWhiteSwaptionEngine>(model),
      ext::make_shared<Gaussian1dSwaptionEngine>(ext::make_shared<Gsr>(curve, std::vector<Date>(), std::vector<Real>{0.01}, 0.1))};
  for (auto& bermudanEngine : bermudanEngines) {
    bermudan.setPricingEngine(bermudanEngine);
    double seconds = measureBestSeconds(3, [&] { bermudan.recalculate(); });
    if (seconds < bermudanSeconds) bermudanSeconds = seconds, bermudanPrice = bermudan.NPV();
  }
  LevenbergMarquardt method(1e-8, 1e-8, 1e-8);
  const Array start = model->params();
  double fitSeconds = measureBestSeconds(3, [&] {
    model->setParams(start);
    model->calibrate(helpers, method, EndCriteria(400, 40, 1e-8, 1e-8, 1e-8));
  });
  std::printf("{\"swaptionsUs\": %.1f, \"swaptionSum\": %.15g, \"bondOptionsUs\": %.2f, \"bondOptionSum\": %.15g, \"fitMs\": %.2f, \"fitKappa\": %.5f, \"bermudanMs\": %.2f, \"bermudanPrice\": %.10g}\n",
              swaptionSeconds * 1e6, swaptionSum, optionSeconds * 1e6, optionSum, fitSeconds * 1e3, model->a(), bermudanSeconds * 1e3, bermudanPrice);
}
